import type { FunctionComponent } from "preact";
import { hasOwnWork, isAdmin, keepsBooks, seesCharges, seesRuns, seesWholeAccounts } from "../api/me";
import { Audit } from "../pages/admin/Audit";
import { DeadLetters } from "../pages/admin/DeadLetters";
import { Health } from "../pages/admin/Health";
import { Import } from "../pages/admin/Import";
import { Plan, Plans } from "../pages/admin/Plans";
import { Budgets } from "../pages/billing/Budgets";
import { Invoice } from "../pages/billing/Invoice";
import { Invoices } from "../pages/billing/Invoices";
import { RateCards } from "../pages/billing/RateCards";
import { Reports } from "../pages/billing/Reports";
import { Spend } from "../pages/billing/Spend";
import { Fairshare } from "../pages/fairshare/Fairshare";
import { Fragmentation } from "../pages/gpus/Fragmentation";
import { Node } from "../pages/gpus/Node";
import { Nodes } from "../pages/gpus/Nodes";
import { Mine } from "../pages/home/Mine";
import { Overview } from "../pages/home/Overview";
import { Job } from "../pages/jobs/Job";
import { Jobs } from "../pages/jobs/Jobs";
import { Queue } from "../pages/jobs/Queue";
import { Alerts } from "../pages/policy/Alerts";
import { Rules } from "../pages/policy/Rules";
import { Violations } from "../pages/policy/Violations";
import { Storage } from "../pages/storage/Storage";

export interface Route {
  path: string;
  label: string;
  /** This only keeps useless pages out of sight. The API decides what a login sees. */
  fits: () => boolean;
  page: FunctionComponent;
  /** The page of one item, at the path and its id. */
  item?: FunctionComponent<{ id: string }>;
}

export const SECTIONS: [string, Route[]][] = [
  [
    "",
    [
      { path: "/overview", label: "Overview", fits: seesRuns, page: Overview },
      { path: "/me", label: "My page", fits: hasOwnWork, page: Mine },
    ],
  ],
  [
    "Cluster",
    [
      { path: "/nodes", label: "Nodes", fits: seesRuns, page: Nodes, item: Node },
      { path: "/gpus", label: "Fragmentation", fits: seesRuns, page: Fragmentation },
      { path: "/queue", label: "Queue", fits: seesRuns, page: Queue },
      { path: "/jobs", label: "Jobs", fits: seesRuns, page: Jobs, item: Job },
      { path: "/fairshare", label: "Fairshare", fits: seesRuns, page: Fairshare },
      { path: "/storage", label: "Storage", fits: seesCharges, page: Storage },
    ],
  ],
  [
    "Billing",
    [
      { path: "/spend", label: "Spend", fits: seesCharges, page: Spend },
      { path: "/budgets", label: "Budgets", fits: seesWholeAccounts, page: Budgets },
      { path: "/invoices", label: "Invoices", fits: keepsBooks, page: Invoices, item: Invoice },
      { path: "/rates", label: "Rate cards", fits: seesCharges, page: RateCards },
      { path: "/reports", label: "Reports", fits: seesCharges, page: Reports },
    ],
  ],
  [
    "Policy",
    [
      { path: "/violations", label: "Violations", fits: seesRuns, page: Violations },
      { path: "/rules", label: "Rules", fits: isAdmin, page: Rules },
      { path: "/alerts", label: "Alerts", fits: isAdmin, page: Alerts },
    ],
  ],
  [
    "Admin",
    [
      { path: "/plans", label: "Plans", fits: isAdmin, page: Plans, item: Plan },
      { path: "/audit", label: "Audit log", fits: keepsBooks, page: Audit },
      { path: "/import", label: "Import", fits: isAdmin, page: Import },
      { path: "/dead-letters", label: "Dead letters", fits: isAdmin, page: DeadLetters },
      { path: "/health", label: "Health", fits: isAdmin, page: Health },
    ],
  ],
];

/** The route of a path, and the id that follows it. Each role has its own first page. */
export function routeOf(pathname: string): { route: Route | undefined; id: string | undefined } {
  const home = isAdmin() ? "overview" : keepsBooks() ? "spend" : "me";
  const [, name, id] = pathname.split("/");
  return {
    route: SECTIONS.flatMap(([, routes]) => routes).find((route) => route.path === `/${name || home}`),
    id: id ? decodeURIComponent(id) : undefined,
  };
}
