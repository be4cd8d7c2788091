// The page of `uttt-analyze serve`.
import { call, lostBanner, report, watchServer } from "./api.js";
import { App } from "./app.js";
import { ExploreTab } from "./explore.js";
import { PlayTab } from "./play.js";
import { ReviewTab } from "./review.js";
import { TrainTab } from "./train.js";

/** @type {App | undefined} */
let app;

async function start() {
  app = new App(await call("session"));
  app.tabs = { explore: new ExploreTab(app), review: new ReviewTab(app), train: new TrainTab(app), play: new PlayTab(app) };
  app.start();
}

document.body.append(lostBanner);
start().catch(report);
void watchServer(() => (app ? app.refresh() : start().catch(report)));
