import { render } from "preact";
import { get } from "./api/client";
import { followChanges } from "./api/live";
import { setMe } from "./api/me";
import { Shell } from "./shell/Shell";
import { followLinks } from "./ui/address";
import { capital } from "./ui/format";
import { Page } from "./ui/Page";
import { followTheme } from "./ui/theme";
import "./app.css";

followTheme();
try {
  setMe(await get("me"));
  followLinks();
  followChanges();
  render(<Shell />, document.body);
} catch (error) {
  render(
    <main>
      <Page title="Not available" answer={`${capital((error as Error).message)}. Reload the page to try again.`} />
    </main>,
    document.body,
  );
}
