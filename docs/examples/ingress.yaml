# An Ingress, with a class that has a proxy of its own.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: fleetgate
  annotations:
    fleetgate.dev/addresses: 192.0.2.20
spec:
  controller: fleetgate.dev/dwara
---
apiVersion: v1
kind: Namespace
metadata:
  name: blog
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: blog
  namespace: blog
spec:
  ingressClassName: fleetgate
  rules:
  - host: blog.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: blog
            port: {name: http}
---
apiVersion: v1
kind: Service
metadata:
  name: blog
  namespace: blog
spec:
  selector: {app: blog}
  ports:
  - {name: http, port: 80, targetPort: 8080}
