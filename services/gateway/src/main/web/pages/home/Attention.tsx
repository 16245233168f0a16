import { isAbsence, withValues } from "../../api/client";
import { isAdmin } from "../../api/me";
import { type Query, useQuery } from "../../api/query";
import type { Answer } from "../../api/types";
import { Badge } from "../../ui/figures";
import { count, percent } from "../../ui/format";
import { Card, Empty, Loaded } from "../../ui/Page";
import { addDays, ago, dayName, today } from "../../ui/time";
import { NEARLY_FULL_PERCENT } from "../storage/Storage";

interface Concern {
  isUrgent: boolean;
  text: string;
  href: string;
}

const BUDGET_WARNING_DAYS = 30;

/** What somebody should look at now, the urgent first. A query that fails is a concern itself. */
export function useConcerns(
  cluster: string | undefined,
  gpus: Query<Answer<"get", "gpus">>,
  sources: Query<Answer<"get", "clusters">>,
): Query<Concern[]> {
  const health = useQuery("health", isAdmin() && {});
  const plans = useQuery("plans", isAdmin() && { cluster });
  const alerts = useQuery("alerts", isAdmin() && { cluster, open: true, limit: 1000 });
  const violations = useQuery("violations", { cluster, open: true, limit: 1 });
  const budgets = useQuery("budgets");
  const storage = useQuery("storage");

  const concerns: Concern[] = [];
  const add = (isUrgent: boolean, amount: number | null | undefined, one: string, many: string, href: string) =>
    amount && concerns.push({ isUrgent, text: count(amount, one, many), href: withValues(href, { cluster }) });
  const tell = (isUrgent: boolean, text: string, href: string) => concerns.push({ isUrgent, text, href });

  for (const source of sources.data?.rows.filter((one) => one.stale || one.failure) ?? []) {
    tell(true, `${source.cluster}: ${source.failure ?? `its last poll was ${ago(source.lastPoll)}`}`, "/health");
  }
  const lagging = health.data?.rows.filter((row) => row.state !== "running").map((row) => row.service);
  add(true, new Set(lagging).size, "service is stopped or behind", "services are stopped or behind", "/health");
  if (alerts.data?.total.deliveryFailure) {
    tell(true, `Alerts are not delivered: ${alerts.data.total.deliveryFailure}`, "/alerts");
  }
  const unheard = alerts.data?.rows.filter(
    (alert) => alert.severity === "urgent" && !alert.acknowledgedBy && !alert.silenced,
  );
  add(true, unheard?.length, "urgent alert is not acknowledged", "urgent alerts are not acknowledged", "/alerts");
  add(true, budgets.data?.total.exhausted, "budget is exhausted", "budgets are exhausted", "/budgets");

  add(false, gpus.data?.total.unavailable, "GPU is down or drained", "GPUs are down or drained", "/nodes");
  add(false, gpus.data?.total.stranded, "GPU is stranded", "GPUs are stranded", "/gpus");
  add(false, violations.data?.total.open, "violation is open", "violations are open", "/violations");
  add(false, plans.data?.total.open, "plan waits for approval", "plans wait for approval", "/plans");
  add(
    false,
    health.data?.total.deadLetters,
    "record could not be handled",
    "records could not be handled",
    "/dead-letters",
  );
  const soon = addDays(today(), BUDGET_WARNING_DAYS);
  const short = budgets.data?.rows.filter((budget) => budget.runsOutOn && budget.runsOutOn <= soon).length;
  add(false, short, `budget runs out by ${dayName(soon)}`, `budgets run out by ${dayName(soon)}`, "/budgets");
  const full = storage.data?.rows.filter((row) => (row.percent ?? 0) >= NEARLY_FULL_PERCENT).length;
  add(
    false,
    full,
    `storage quota is ${percent(NEARLY_FULL_PERCENT)} full or more`,
    `storage quotas are ${percent(NEARLY_FULL_PERCENT)} full or more`,
    "/storage",
  );

  const all = [gpus, sources, health, plans, alerts, violations, budgets, storage];
  for (const failure of new Set(all.flatMap(({ error }) => (error && !isAbsence(error) ? error.message : [])))) {
    tell(true, `Not all could be checked: ${failure}`, isAdmin() ? "/health" : "/overview");
  }
  const isLoading = all.some((query) => query.isLoading);
  return { isLoading, data: isLoading ? undefined : concerns.sort((a, b) => Number(b.isUrgent) - Number(a.isUrgent)) };
}

export function Attention({ concerns }: { concerns: Query<Concern[]> }) {
  return (
    <Card title="Needs attention" span={5}>
      <Loaded query={concerns}>
        {(all) =>
          all.length === 0 ? (
            <Empty>Nothing needs attention.</Empty>
          ) : (
            <ul class="list">
              {all.map(({ isUrgent, text, href }) => (
                <li key={text} class="concern">
                  <a href={href}>{text}</a>
                  {isUrgent && <Badge state="urgent" />}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
