import { withValues } from "../api/client";

type Name = string | null | undefined;

export const jobAddress = (job: Name, cluster: Name, submit?: Name) =>
  withValues("/jobs/{job}", { job, cluster, submit });

export const nodeAddress = (node: Name, cluster: Name) => withValues("/nodes/{node}", { node, cluster });

export const jobLink = (job: string, row: { cluster?: Name }) => <a href={jobAddress(job, row.cluster)}>{job}</a>;

export const runLink = (job: string, row: { cluster?: Name; submit?: Name }) => (
  <a href={jobAddress(job, row.cluster, row.submit)}>{job}</a>
);

export const nodeLink = (node: string, row: { cluster?: Name }) => <a href={nodeAddress(node, row.cluster)}>{node}</a>;
