import type { ComponentChildren } from "preact";

export type Tab = { name: string; count?: number | string; panel: ComponentChildren };

type Props = { label: string; tabs: Tab[]; selected: string; onSelect: (name: string) => void };

/** Every panel stays mounted, so that a running widget and half-typed text outlast a look at another tab. */
export function Tabs({ label, tabs, selected, onSelect }: Props) {
  const place = Math.max(
    0,
    tabs.findIndex((tab) => tab.name === selected),
  );

  function step(event: KeyboardEvent): void {
    const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : tabs.at(to);
    if (!tab) return;
    event.preventDefault();
    onSelect(tab.name);
    document.getElementById(`tab-${tab.name}`)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {tabs.map(({ name, count }, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls={`panel-${name}`}
            aria-selected={index === place}
            tabIndex={index === place ? 0 : -1}
            onClick={() => onSelect(name)}
          >
            {name} {count ? <span class="count">{count}</span> : null}
          </button>
        ))}
      </div>
      {tabs.map(({ name, panel }, index) => (
        <div key={name} class="panel" role="tabpanel" id={`panel-${name}`} aria-labelledby={`tab-${name}`} hidden={index !== place}>
          {panel}
        </div>
      ))}
    </>
  );
}
