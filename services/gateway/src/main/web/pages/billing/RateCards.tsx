import { post, remove } from "../../api/client";
import { keepsBooks } from "../../api/me";
import { useQuery } from "../../api/query";
import type { Schema } from "../../api/types";
import { change, Form, type Typed, useTask } from "../../ui/actions";
import { filtered, useFilters } from "../../ui/address";
import { Ask } from "../../ui/dialog";
import { Field, Lines } from "../../ui/fields";
import { money, number, precise, words } from "../../ui/format";
import { Card, Page, say } from "../../ui/Page";
import { Table } from "../../ui/Table";
import { dayName, lastDay, monthStart, today } from "../../ui/time";

type RateCard = Schema<"CardRow">;

const holdsOn = (day: string) => (card: RateCard) => (card.from ?? "") <= day && (!card.to || day < card.to);

export function RateCards() {
  const { on } = useFilters();
  const cards = useQuery("rate-cards");
  const shown = cards.data?.rows.find(holdsOn(on ?? today()));
  return (
    <Page
      title="Rate cards"
      answer={say(cards, ({ rows }) => {
        const card = rows.find(holdsOn(today()));
        return card?.pricePerUnit == null
          ? "No price is set, so charges are in service units."
          : `A service unit costs ${precise(card.pricePerUnit)} ${card.currency} today, before VAT, unless the card names another price.`;
      })}
    >
      <Table
        title="Cards"
        query={cards}
        empty="There is none."
        rowActions={(card) => (
          <>
            <a href={filtered({ on: card.from ?? lastDay(card.to) })}>Show</a>
            {keepsBooks() && card.source === "dated" && (
              <Ask
                label="Remove"
                title={`Remove the card of ${dayName(card.from)}?`}
                look="plain"
                run={() => change("The card is removed", remove("rate-cards/{from}", { from: card.from }))}
              >
                <p>The card before it holds again. Closed months that this changes get adjustments.</p>
              </Ask>
            )}
          </>
        )}
        columns={(col) => [
          col("First day", (card) => card.from, dayName),
          col("Last day", (card) => lastDay(card.to), dayName),
          col("Source", (card) => card.source, words),
          col("Price of a unit", (card) => card.pricePerUnit, precise),
          col("Currency", (card) => card.currency),
          col("VAT (%)", (card) => card.vatPercent),
          col("Rates", (card) => card.rates),
        ]}
      />
      {shown && (
        <Card title={`The card on ${on ?? today()}`} span={keepsBooks() ? 6 : 12}>
          <pre>{shown.card}</pre>
        </Card>
      )}
      {keepsBooks() && <NewCard cards={cards.data?.rows ?? []} />}
    </Page>
  );
}

/** A card can be added only once its preview has shown, and what is added is what was previewed. */
function NewCard({ cards }: { cards: RateCard[] }) {
  const preview = useTask(async ({ card = "" }: Typed) => ({
    card,
    ...(await post("rate-cards/preview", {}, new Blob([card]))),
  }));
  const { card = "", total } = preview.data ?? {};

  async function add({ from = "" }: Typed) {
    if (cards.some((other) => other.source === "dated" && other.from === from)) {
      throw new Error("a card begins on that day already; remove it first, or choose another day");
    }
    await change("The card is added", post("rate-cards/{from}", { from }, new Blob([card])));
  }

  return (
    <>
      <Card title="A new card" hint="Keys that it lacks are copied from the card before it" span={6}>
        <Form onSubmit={preview.start}>
          <Lines label="The card, as YAML" name="card" rows={8} placeholder={"price-per-unit: 0.04\ncurrency: EUR"} />
          <button type="submit" class="primary" disabled={preview.isLoading}>
            Preview
          </button>
        </Form>
      </Card>
      {preview.hasBegun && (
        <Table
          title="What it would have cost last year"
          hint={total && `${money(total.newCost)} in all, against ${money(total.cost)}`}
          query={preview}
          largest="New cost"
          empty="Nothing was charged last year."
          actions={
            total && (
              <Ask label="Add this card" title="Add the previewed card" look="primary" run={add}>
                <pre>{card}</pre>
                <p class="hint">
                  Keys that it lacks are copied from the card that holds on its first day. The preview took today's.
                </p>
                <Field label="First day" name="from" type="date" initial={monthStart(today(), 1)} required />
              </Ask>
            )
          }
          columns={(col) => [
            col("Account", (row) => row.account),
            col("Cost", (row) => row.cost, money),
            col("New cost", (row) => row.newCost, money),
            col("Difference", (row) => row.difference, money),
            col("Change (%)", (row) => row.changePercent, number),
          ]}
        />
      )}
    </>
  );
}
