apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nothing-but-dns}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a cluster's resolver may be a pod or run on the node.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: callers-to-services}
spec:
  podSelector:
    matchExpressions: [{key: app, operator: In, values: [optimiser, emulator, metrics]}]
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {paretolab/access: "true"}}}]
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics-to-optimiser}
spec:
  podSelector: {matchLabels: {app: metrics}}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchLabels: {app: optimiser}}}]
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: optimiser-from-metrics}
spec:
  podSelector: {matchLabels: {app: optimiser}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {app: metrics}}}]
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: clients-to-stores}
spec:
  podSelector: {matchLabels: {paretolab/stores: client}}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchLabels: {app: postgres}}}]
      ports: [{port: 5432}]
    - to: [{podSelector: {matchLabels: {app: redis}}}]
      ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stores-from-clients}
spec:
  podSelector:
    matchExpressions: [{key: app, operator: In, values: [postgres, redis]}]
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {paretolab/stores: client}}}]
      ports: [{port: 5432}, {port: 6379}]
