# Their ports, probes and keys are in every-service.yaml.
apiVersion: apps/v1
kind: Deployment
metadata: {name: optimiser}
spec:
  replicas: 2
  selector: {matchLabels: {app: optimiser}}
  template:
    metadata: {labels: {app: optimiser, paretolab/stores: client}}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app: optimiser}}
      containers:
        - name: main
          image: paretolab
          args: [serve, optimiser, --host, 0.0.0.0]
          envFrom:
            - secretRef: {name: paretolab-urls}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: emulator}
spec:
  # Rigs live in the memory of one process, so there are never two.
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: emulator}}
  template:
    metadata: {labels: {app: emulator}}
    spec:
      containers:
        - name: main
          image: paretolab
          args: [serve, emulator, --host, 0.0.0.0]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: metrics}
spec:
  replicas: 2
  selector: {matchLabels: {app: metrics}}
  template:
    metadata: {labels: {app: metrics}}
    spec:
      containers:
        - name: main
          image: paretolab
          args: [serve, metrics, --host, 0.0.0.0]
          env:
            - {name: PARETOLAB_OPTIMISER_URL, value: "http://optimiser:8000"}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata: {name: optimiser}
spec:
  selector: {app: optimiser}
  ports:
    - {name: http, port: 8000}
---
apiVersion: v1
kind: Service
metadata: {name: emulator}
spec:
  selector: {app: emulator}
  ports:
    - {name: http, port: 8000}
---
apiVersion: v1
kind: Service
metadata: {name: metrics}
spec:
  selector: {app: metrics}
  ports:
    - {name: http, port: 8000}
