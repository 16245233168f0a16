# Turns on every rule, with graces short enough for the jobs of node-fleet.
billing: { price-per-unit: 0.03, currency: EUR }
clusters: [{ name: fleet }]
policy:
  idle-gpu: { after: 1m }
  gpu-too-powerful: { types: [h100], instead: a100, after: 1m }
  low-gpu-use: { after: 1m }
  idle-interactive: { after: 1m, names: [gpu] }
  no-cpu-use: { after: 1m }
  serial-job: { after: 1m }
  low-cpu-use: { after: 1m }
  cpus-per-gpu: { after: 1m }
  whole-memory: { after: 1m }
  memory-per-gpu: { after: 1m }
  too-much-memory: { after: 1m }
  thin-cpu-job: { after: 1m }
  thin-gpu-job: { after: 1m }
  socket-fit: { after: 1m }
  gpus-per-person: { most: 8 }
  gpu-partition-without-gpu: { after: 1m }
  no-gpu-type: true
  account-code: { valid: ["group*"] }
  environments: { filesystems: [work] }
