# A department's GPU cluster, after the University of Chicago's CS AI cluster. It charges no money.
# Start it with: ./sluice up --config examples/department.yaml

timezone: America/Chicago

clusters:
  - name: ai
    # It is followed through Slurm's commands, where those on the PATH belong to it.
    # To keep a group for each professor in a spreadsheet, under the account 'faculty':
    # allow-changes: [accounts, shares, qos, default-accounts, removals]
    # account-sync:
    #   sheet: https://docs.google.com/spreadsheets/d/ID/export?format=csv
    #   under: faculty
    #   approve: true # removals still wait for './sluice apply ID --removals'

# Until enough jobs have run to learn it: the smallest job gets one core of two threads, with DefMemPerCPU=2900
# for each. To make jobs name a GPU type: ./sluice submit-rules --require type
fragmentation:
  cpus-per-gpu: 2
  memory-mib-per-gpu: 5800
  grace: 10m

policy:
  # Every node has GPUs, and a job without --gres gets none.
  gpu-partition-without-gpu: true
  no-gpu-type: true
  # The department's older cluster asks for one GPU each; here that is off.
  # gpus-per-person: { most: 1 }
  # Jobs are short, so an idle GPU is told of soon. The X servers that hold the fans at 80 % are never taken for GPU use.
  idle-gpu:
    after: 20m
    urgent-after: 1h
  # Both partitions end at four hours.
  long-time-limit:
    used-below-percent: 5
    unused-at-least: 3h

# For the agents on a[001-008], and one on the file server that lists the ZFS homes. './sluice agents add' has the steps.
# outside:
#   url: https://ai-head.example.edu:8443

# To tell #ai-cluster:
# notifier:
#   discord-webhook: https://discord.com/api/webhooks/ID/TOKEN
