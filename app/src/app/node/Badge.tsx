import { Icon } from "../ui/Icon.tsx";
import { STATUS_LABELS, type Status } from "./settings.ts";

export function Badge({ status }: { status: Status }) {
  return (
    <span class="badge" role="img" aria-label={STATUS_LABELS[status]} title={STATUS_LABELS[status]}>
      <Icon name={status} />
    </span>
  );
}
