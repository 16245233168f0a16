import { Card, Page } from "../../ui/Page";

export function FirstSteps() {
  return (
    <Page
      title="Welcome to Sluice"
      answer="It is running, and knows no cluster yet. Start with either of the first two steps."
    >
      <Card title="1. Follow a cluster" span={6}>
        <p>On a host with Slurm's commands, Sluice finds the cluster and reads its last year.</p>
        <pre>{"./sluice doctor\n./sluice down && ./sluice up --detach"}</pre>
        <p>For slurmrestd or Slurm's Kafka plugin, see docs/sources.md.</p>
      </Card>
      <Card title="2. Or import a file" span={6}>
        <p>Away from the cluster, save what Slurm prints.</p>
        <pre>{"sacct -a -D -P -S now-365days -o ALL > jobs.txt\nscontrol -a -d show nodes > nodes.txt"}</pre>
        <p>
          <a href="/import">Import the files</a>
        </p>
      </Card>
      <Card title="3. Measure the GPUs" span={6}>
        <p>An agent on each node tells busy GPUs from idle ones. This prints the steps that install it.</p>
        <pre>./sluice agents add 'gpu[01-64]'</pre>
      </Card>
      <Card title="4. Set a price, and add people" span={6}>
        <p>
          <a href="/rates">Add a rate card</a> to see money. Each login sees its own jobs.
        </p>
        <pre>./sluice users add LOGIN</pre>
      </Card>
    </Page>
  );
}
