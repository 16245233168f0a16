import { seesRuns } from "../../api/me";
import { useQuery } from "../../api/query";
import { useFilters } from "../../ui/address";
import { LineChart } from "../../ui/Chart";
import { code } from "../../ui/figures";
import { TextFilter } from "../../ui/filters";
import { bytes, count, whole, words } from "../../ui/format";
import { Card, Loaded, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { ago } from "../../ui/time";
import { QuotaTable } from "./QuotaTable";

export const NEARLY_FULL_PERCENT = 90;

export function Storage() {
  const { filesystem, owner } = useFilters();
  const storage = useQuery("storage", { filesystem, owner });
  const findings = useQuery("storage/findings", seesRuns() && { filesystem, owner });
  const fullest = storage.data?.rows.toSorted((a, b) => (b.percent ?? 0) - (a.percent ?? 0))[0];
  const history = useQuery("storage/history", fullest ? { filesystem, owner: fullest.owner } : null);
  return (
    <Page
      title="Storage"
      answer={say(storage, ({ rows, total }) => {
        const full = rows.filter((row) => (row.percent ?? 0) >= NEARLY_FULL_PERCENT).length;
        return rows.length === 0
          ? "No storage is known."
          : `${bytes(total.usedBytes)} in use. ${full ? count(full, "quota is", "quotas are") : "No quota is"} ${NEARLY_FULL_PERCENT}% full or more.`;
      })}
      filters={
        <>
          <TextFilter label="File system" name="filesystem" />
          <TextFilter label="Owner" name="owner" />
        </>
      }
    >
      {fullest && (
        <Card
          title={`History of ${fullest.owner}`}
          hint={!owner && "The owner who is closest to a quota. Choose another below."}
        >
          <Loaded query={history}>
            {({ rows }) => (
              <LineChart
                label={`The storage of ${fullest.owner}`}
                format={bytes}
                curves={[
                  ...Map.groupBy(
                    rows,
                    (day) => `${day.filesystem}${day.fileset ? `/${day.fileset}` : ""} (${day.kind})`,
                  ),
                ].map(([name, days]) => ({
                  name,
                  points: days.map((day) => [day.at, day.usedBytes]),
                }))}
              />
            )}
          </Loaded>
        </Card>
      )}
      <QuotaTable title="Usage and quotas" query={storage} first={15} />
      {seesRuns() && (
        <Table
          title="What scans have found"
          query={findings}
          largest="Size"
          first={10}
          empty="No scan has found old files or software environments."
          columns={(col) => [
            col("Found", (row) => row.found, words),
            col("Owner", (row) => row.owner),
            col("File system", (row) => row.filesystem),
            col("Path", (row) => row.path, code),
            col("Files", (row) => row.files, whole),
            col("Size", (row) => row.bytes, bytes),
            col("Scanned", (row) => row.at, ago),
          ]}
        />
      )}
    </Page>
  );
}
