# Workers take no requests and have no probes: one that hangs or loses its GPU exits, and its job goes to another.
# They set no `replicas`, so that applying again undoes neither `kubectl scale` nor KEDA.
apiVersion: apps/v1
kind: Deployment
metadata: {name: cpu-worker}
spec:
  selector: {matchLabels: {app: cpu-worker}}
  template:
    metadata: {labels: {app: cpu-worker, paretolab/stores: client}}
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: paretolab
          args: [worker, --queue, cpu]
          envFrom:
            - secretRef: {name: paretolab-urls}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
---
# It computes on the CPU, unless the gpu component gives it a GPU.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gpu-worker}
spec:
  selector: {matchLabels: {app: gpu-worker}}
  template:
    metadata: {labels: {app: gpu-worker, paretolab/stores: client}}
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: paretolab
          args: [worker, --queue, gpu]
          env:
            - {name: PARETOLAB_THREADS, value: "2"}
          envFrom:
            - secretRef: {name: paretolab-urls}
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 8Gi}
