import type { Schema } from "./types";

/** The login and its site. It is known before any page is drawn. */
export let me: Schema<"Me"> = {};

export function setMe(answer: Schema<"Me">) {
  me = answer;
}

export const isAdmin = () => me.roles?.includes("admin") ?? false;

export const keepsBooks = () => isAdmin() || (me.roles?.includes("finance") ?? false);

export const seesRuns = () => !me.unmatched;

export const seesCharges = () => keepsBooks() || seesRuns();

/** Whether what the login sees is a group's, and not everybody's. */
export const leadsAGroup = () => !keepsBooks() && seesRuns() && Boolean(me.accounts?.length);

export const seesWholeAccounts = () => keepsBooks() || leadsAGroup();

export const hasOwnWork = () => leadsAGroup() || (seesRuns() && Boolean(me.slurmUser));
