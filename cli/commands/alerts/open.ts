// What the four `alerts` commands share: opening the alerts, finding one, and their common messages.
import { quote, suggest } from "../../../shared/config/suggest.ts";
import type { MirrorLocation } from "../../../shared/mirror/location.ts";
import type { AlertConfig } from "../../../shared/model/config/alerts.ts";
import { recipientsOf } from "../../../shared/model/config/alerts.ts";
import { UsageError } from "../../../shared/model/errors.ts";
import { formatCount } from "../../../shared/model/format.ts";
import type { Alert, AlertRegistry } from "../../../shared/notify/alerts/registry.ts";
import { say } from "../../terminal/output.ts";
import type { AlertManager } from "./manager.ts";

export const NO_ALERTS = "There are no alerts yet. Try: jobmirror alerts add backend --title backend --place remote";

async function openAlerts(location: MirrorLocation): Promise<AlertManager> {
  if (location.stack !== undefined) {
    const { openStackAlerts } = await import("./stack.ts");
    return openStackAlerts(location.stack);
  }
  const { openLocalAlerts } = await import("./local.ts");
  return openLocalAlerts(location);
}

export async function withAlerts(
  location: MirrorLocation,
  use: (manager: AlertManager) => Promise<void>,
): Promise<void> {
  const manager = await openAlerts(location);
  await use(manager).finally(manager.close);
}

export function pickAlert({ alerts }: AlertRegistry, id: string): Alert {
  const alert = alerts.find(({ config }) => config.id === id);
  if (alert) return alert;
  const ids = alerts.map(({ config }) => config.id);
  throw new UsageError(ids.length > 0 ? `There is no alert ${quote(id)}. ${suggest(id, ids)}` : NO_ALERTS);
}

export function describeMatches(total: number): string {
  return `${formatCount(total, "open job matches", "open jobs match")} now.`;
}

/** On a machine with no `smtp`, mail is only written to a folder. */
export function goesToOutbox({ carriers }: AlertManager, channelKind: string): boolean {
  return channelKind === "mail" && Boolean(carriers.mail?.outbox);
}

export function sayIfMailStaysHere({ carriers }: AlertManager, alerts: AlertConfig[], configPath: string): void {
  const outbox = carriers.mail?.outbox;
  if (!outbox || recipientsOf(alerts).length === 0) return;
  say(`No mail leaves this machine: it is only written to ${outbox}.`);
  say(`To have it sent, ${configPath} needs "smtp" and "mail": see docs/alerts.md#smtp.`);
}
