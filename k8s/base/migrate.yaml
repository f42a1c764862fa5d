apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it goes away to make room for that of the next release.
  ttlSecondsAfterFinished: 300
  template:
    metadata: {labels: {app: migrate, paretolab/stores: client}}
    spec:
      restartPolicy: OnFailure
      containers:
        - name: main
          image: paretolab
          args: [migrate]
          envFrom:
            - secretRef: {name: paretolab-urls}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
