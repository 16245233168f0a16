const CAUSES: Record<string, string> = {
  cpus: "No CPUs are left",
  memory: "No memory is left",
  exclusive: "A job holds the node exclusively",
};

export const causeOf = (cause: string | null | undefined) => CAUSES[cause ?? ""] ?? "Unknown";
