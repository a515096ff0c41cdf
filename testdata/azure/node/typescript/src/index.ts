import { app } from "@azure/functions";
import "./functions/invoices.js";
import registerReports, { registerArchive } from "./functions/reports";
// import "./functions/retired";

app.hook.appStart(() => {});
registerReports("report");
registerArchive("archive");
