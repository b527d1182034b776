# Each night: start a cluster, run the job, and remove the cluster. `kubectl apply -f` this file.
# Needs KubeRay 1.6 or later with its RayCronJob feature gate on. Edit the image (built from
# jobs/Dockerfile), the two places, and the service account, which must have access to them.
apiVersion: ray.io/v1
kind: RayCronJob
metadata:
  name: evcoref-nightly
spec:
  schedule: "17 2 * * *"
  jobTemplate:
    entrypoint: evcoref run s3://news/archive --output s3://news/events
    shutdownAfterJobFinishes: true
    ttlSecondsAfterFinished: 300
    rayClusterSpec:
      rayVersion: "2.61.0"
      authOptions: {mode: token}
      enableInTreeAutoscaling: true
      headGroupSpec:
        rayStartParams: {num-cpus: "0", disable-usage-stats: "true"}
        template:
          spec:
            serviceAccountName: evcoref
            containers:
              - name: head
                image: &image registry.example.com/evcoref:0.1.0
                resources:
                  limits: {cpu: "2", memory: 8Gi}
      workerGroupSpecs:
        - groupName: cpu
          replicas: 0
          minReplicas: 0
          maxReplicas: 20
          rayStartParams: {}
          template:
            spec:
              serviceAccountName: evcoref
              containers:
                - name: worker
                  image: *image
                  resources:
                    limits: {cpu: "8", memory: 16Gi}
