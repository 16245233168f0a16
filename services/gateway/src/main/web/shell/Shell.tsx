import { useErrorBoundary, useState } from "preact/hooks";
import { request, sessionHasEnded } from "../api/client";
import { isConnected } from "../api/live";
import { me, setMe } from "../api/me";
import { useQuery } from "../api/query";
import { Button, Toast } from "../ui/actions";
import { address } from "../ui/address";
import { Dialogs } from "../ui/dialog";
import { capital } from "../ui/format";
import { Notice, Page } from "../ui/Page";
import { chooseTheme, isDark } from "../ui/theme";
import { type Route, routeOf, SECTIONS } from "./routes";

export function Shell() {
  setMe(useQuery("me").data ?? me);
  const { pathname } = address.use();
  const { route, id } = routeOf(pathname);
  const [connected, hasEnded] = [isConnected.use(), sessionHasEnded.use()];
  return (
    <>
      <a class="skip" href="#main">
        Skip to the page
      </a>
      <Sidebar current={route} />
      <main id="main" tabIndex={-1}>
        {hasEnded ? (
          <Notice tone="bad">
            Your login has ended.{" "}
            <a href={location.href} target="_self">
              Log in again
            </a>
          </Notice>
        ) : (
          !connected &&
          route?.fits() && (
            <Notice tone="bad">Live updates have stopped, so figures may be out of date. Trying again…</Notice>
          )
        )}
        <Content key={pathname} route={route} id={id} />
      </main>
      <Dialogs />
      <Toast />
    </>
  );
}

function Content({ route, id }: ReturnType<typeof routeOf>) {
  const [failure] = useErrorBoundary(reportError);
  if (failure) {
    return <Page title="This page has failed" answer={String(failure)} />;
  }
  if (!route || (id && !route.item)) {
    return <Page title="No such page" answer={<a href="/">Go to your first page</a>} />;
  }
  if (!route.fits()) {
    const reason =
      me.unmatched && !me.roles?.includes("finance") ? capital(me.unmatched) : "This page is for another role";
    return <Page title={route.label} answer={`${reason}.`} />;
  }
  return id && route.item ? <route.item id={id} /> : <route.page />;
}

function Sidebar({ current }: { current: Route | undefined }) {
  const [isOpen, setOpen] = useState(false);
  const other = isDark.use() ? "light" : "dark";
  const logOut = () => request("post", "/logout").then(() => location.assign("/"));
  return (
    <header class={isOpen ? "sidebar open" : "sidebar"}>
      <div class="brand">
        <a href="/">
          <img src="/assets/icon.svg" alt="" width="24" height="24" />
          Sluice
        </a>
        {me.simulated && (
          <span class="badge warn" title="All jobs, nodes and people here are simulated">
            Simulated
          </span>
        )}
        <button type="button" class="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Menu
        </button>
      </div>
      <nav aria-label="Pages">
        {SECTIONS.map(([heading, all]) => {
          const routes = all.filter((route) => route.fits());
          return (
            routes.length > 0 && (
              <div key={heading}>
                {heading && <p>{heading}</p>}
                {routes.map((route) => (
                  <a
                    key={route.path}
                    href={route.path}
                    aria-current={route === current ? "page" : undefined}
                    onClick={() => setOpen(false)}
                  >
                    {route.label}
                  </a>
                ))}
              </div>
            )
          );
        })}
      </nav>
      <div class="login">
        <a href={me.accountPage ?? undefined} target="_self" title="Your account and password">
          {me.login}
        </a>
        <p class="hint">Times are in {me.timezone}</p>
        <div class="actions">
          <button type="button" onClick={() => chooseTheme(other)}>
            {capital(other)} theme
          </button>
          <Button label="Log out" run={logOut} />
        </div>
      </div>
    </header>
  );
}
