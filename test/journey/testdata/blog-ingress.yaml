apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: blog, namespace: shop}
spec:
  ingressClassName: public
  rules:
  - host: shop.example.com
    http:
      paths:
      - {path: /blog, pathType: Prefix, backend: {service: {name: cart, port: {number: 80}}}}
