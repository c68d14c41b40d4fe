# An application team's part: a canary by header and by weight, a rewrite, and a rule for everything else.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
  namespace: shop
spec:
  parentRefs:
  - {name: web, namespace: infra}
  hostnames: [shop.example.com]
  rules:
  - matches:
    - path: {value: /cart}
      headers:
      - {name: X-Canary, value: always}
    backendRefs:
    - {name: cart-next, port: 80}
  - matches:
    - path: {value: /cart}
    backendRefs:
    - {name: cart, port: 80, weight: 90}
    - {name: cart-next, port: 80, weight: 10}
  - matches:
    - path: {value: /basket}
    filters:
    - type: URLRewrite
      urlRewrite:
        path: {type: ReplacePrefixMatch, replacePrefixMatch: /cart}
    backendRefs:
    - {name: cart, port: 80}
  - backendRefs:
    - {name: storefront, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
spec:
  selector: {app: storefront}
  ports:
  - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  selector: {app: cart}
  ports:
  - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: cart-next
  namespace: shop
spec:
  selector: {app: cart-next}
  ports:
  - {name: http, port: 80, targetPort: 8080}
