# An autoscaling Ray cluster on AWS. From the repository's root: `ray up cluster.yaml`.
# First create the two instance profiles that docs/operations.md describes.
# `ray up` copies your Ray token to the head, and the head copies it to each worker.
cluster_name: evcoref
max_workers: 44
idle_timeout_minutes: 3

provider:
  type: aws
  region: us-east-1
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    resources: {CPU: 0}  # plans and dispatches; holds no model
    node_config:
      InstanceType: m7i.xlarge
      ImageId: &ubuntu resolve:ssm:/aws/service/canonical/ubuntu/server/24.04/stable/current/amd64/hvm/ebs-gp3/ami-id
      IamInstanceProfile: {Name: evcoref-head}
      BlockDeviceMappings: &disk
        - DeviceName: /dev/sda1
          Ebs: {VolumeSize: 120, VolumeType: gp3}
  cpu:
    min_workers: 0
    max_workers: 40
    resources: {CPU: 16}
    node_config:
      InstanceType: m7a.4xlarge  # 16 whole cores with AVX-512, and 4 GB for each
      ImageId: *ubuntu
      IamInstanceProfile: {Name: evcoref-worker}
      BlockDeviceMappings: *disk
      InstanceMarketOptions: {MarketType: spot}  # a lost node costs only its unwritten shards
  gpu:
    # The job asks for CPUs, so the autoscaler turns to these only when `cpu` has run out.
    # Raise min_workers, or set the max_workers of `cpu` to 0, to work on GPUs from the start.
    min_workers: 0
    max_workers: 4
    resources: {CPU: 16, GPU: 1}
    node_config:
      InstanceType: g6.4xlarge
      ImageId: resolve:ssm:/aws/service/deeplearning/ami/x86_64/base-oss-nvidia-driver-gpu-ubuntu-24.04/latest/ami-id
      IamInstanceProfile: {Name: evcoref-worker}
      BlockDeviceMappings: *disk

file_mounts:
  ~/evcoref: .
rsync_exclude: ["**/.git"]
rsync_filter: [.gitignore]

setup_commands:
  - >-
    sudo apt-get -o DPkg::Lock::Timeout=600 update &&
    sudo apt-get -o DPkg::Lock::Timeout=600 install -y python3-venv python3-dev build-essential
  - test -d ~/venv || /usr/bin/python3 -m venv ~/venv
  - grep -q venv/bin ~/.bashrc || echo 'export PATH=~/venv/bin:$PATH' >> ~/.bashrc
  # Nodes that join next month must get the same versions as the head.
  - ~/venv/bin/pip install --constraint ~/evcoref/constraints.txt ~/evcoref
head_setup_commands:
  - ~/venv/bin/pip install boto3
worker_setup_commands: []

head_start_ray_commands:
  - ray stop
  - >-
    ulimit -n 65536; ray start --head --port=6379 --disable-usage-stats
    --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ulimit -n 65536; ray start --address=$RAY_HEAD_IP:6379
