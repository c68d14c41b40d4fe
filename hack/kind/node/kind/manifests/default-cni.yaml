# kind creates what this file holds, and it must hold something. A single node needs only /etc/cni/net.d.
apiVersion: v1
kind: ConfigMap
metadata: {name: no-kindnet, namespace: kube-system}
