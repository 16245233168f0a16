import { post, remove } from "../../api/client";
import { isAdmin, keepsBooks, me } from "../../api/me";
import { useQuery } from "../../api/query";
import { change, type Typed } from "../../ui/actions";
import { useFilters } from "../../ui/address";
import { Ask } from "../../ui/dialog";
import { Choice, Field, type Options, Tick } from "../../ui/fields";
import { ChoiceFilter, clusterOptions, TextFilter } from "../../ui/filters";
import { count, whole } from "../../ui/format";
import { Page, say } from "../../ui/Page";
import { addDays, dayName, lastDay, monthStart, today } from "../../ui/time";
import { BudgetCourse } from "./BudgetCourse";
import { type Budget, BudgetTable, nameOf } from "./BudgetTable";

export function Budgets() {
  const { account, all, id } = useFilters();
  const budgets = useQuery("budgets", { account, all });
  const begun = budgets.data?.rows.filter((one) => one.state !== "upcoming") ?? [];
  const shown = begun.find((one) => `${one.id}` === id) ?? begun.find((one) => one.runsOutOn) ?? begun[0];
  return (
    <Page
      title="Budgets"
      answer={say(budgets, ({ rows, total }) =>
        rows.length === 0
          ? "There is no budget here."
          : `Of ${count(total.budgets, "budget")}, ${count(total.exhausted, "is", "are")} exhausted, and ${whole(rows.filter((one) => one.runsOutOn).length)} will run out early.`,
      )}
      actions={keepsBooks() && <Add />}
      filters={
        <>
          <TextFilter label="Account" name="account" />
          <ChoiceFilter
            label="Show"
            name="all"
            options={[
              ["", "Current"],
              ["true", "Also ended"],
            ]}
          />
        </>
      }
    >
      <BudgetTable
        title="Budgets"
        hint="Committed is what running jobs add if they reach their limits. The forecast keeps the pace of the last 30 days."
        query={budgets}
        rowActions={keepsBooks() && actions}
      />
      {shown && <BudgetCourse key={shown.id} budget={shown} />}
    </Page>
  );
}

function Add() {
  const add = (typed: Typed) =>
    change(
      "The budget is added",
      post("budgets", { account: typed.account, cluster: typed.cluster, ...settings(typed) }),
    );
  return (
    <Ask label="Add budget" title="Add a budget" look="primary" run={add}>
      <Field label="Account, with all below it" name="account" required />
      <Choice label="Cluster" name="cluster" options={clusterOptions()} />
      <Settings budget={{ from: monthStart(today()), to: monthStart(today(), 12), thresholds: [80, 100] }} />
    </Ask>
  );
}

function actions(budget: Budget) {
  const { id } = budget;
  const account = `${nameOf(budget)} up to ${dayName(lastDay(budget.to))}`;
  return (
    <>
      <Ask
        label="Change"
        title={`Change the budget of ${account}`}
        look="plain"
        run={(typed) => change("The budget is changed", post("budgets/{id}", { id, ...settings(typed) }))}
      >
        <Settings budget={budget} />
      </Ask>
      <Ask
        label="Remove"
        title={`Remove the budget of ${account}?`}
        look="plain"
        run={() => change("The budget is removed", remove("budgets/{id}", { id }))}
      >
        <p>Jobs that it holds are released.</p>
      </Ask>
    </>
  );
}

function Settings({ budget }: { budget: Budget }) {
  const units: Options = [["units", "Service units"]];
  return (
    <>
      <div class="form">
        <Field label="Amount" name="amount" initial={budget.amount} required />
        <Choice
          label="In"
          name="unit"
          options={me.currency ? [["money", me.currency], ...units] : units}
          initial={budget.unit}
        />
      </div>
      <div class="form">
        <Field label="First day" name="from" type="date" initial={budget.from} required />
        <Field label="Last day" name="last" type="date" initial={lastDay(budget.to)} required />
      </div>
      <Field label="Alert at these percentages" name="thresholds" initial={budget.thresholds?.join(",")} />
      {isAdmin() && <Tick label="Hold new jobs once it is exhausted" name="enforce" initial={budget.enforced} />}
    </>
  );
}

function settings({ amount, unit, from, last, thresholds, enforce }: Typed) {
  return {
    ...(unit === "money" ? { money: amount } : { units: amount }),
    from,
    to: last && addDays(last, 1),
    "alert-at": thresholds ?? "none",
    enforce: isAdmin() ? (enforce ?? "false") : undefined,
  };
}
