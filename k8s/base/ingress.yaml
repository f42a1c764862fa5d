# One address with the paths of `paretolab serve`.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: paretolab}
spec:
  # An Ingress with no class is served by nobody, unless the cluster has a default one.
  ingressClassName: nginx
  tls:
    - {hosts: [paretolab.example.org], secretName: paretolab-tls}
  rules:
    - host: paretolab.example.org
      http:
        paths:
          - {path: /campaigns, pathType: Prefix, backend: {service: {name: optimiser, port: {name: http}}}}
          - {path: /docs, pathType: Prefix, backend: {service: {name: optimiser, port: {name: http}}}}
          - {path: /openapi.json, pathType: Prefix, backend: {service: {name: optimiser, port: {name: http}}}}
          - {path: /healthz, pathType: Prefix, backend: {service: {name: optimiser, port: {name: http}}}}
          - {path: /readyz, pathType: Prefix, backend: {service: {name: optimiser, port: {name: http}}}}
          - {path: /instruments, pathType: Prefix, backend: {service: {name: emulator, port: {name: http}}}}
          - {path: /rigs, pathType: Prefix, backend: {service: {name: emulator, port: {name: http}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: metrics, port: {name: http}}}}
