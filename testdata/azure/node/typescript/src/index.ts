import { app } from "@azure/functions";
import "./functions/invoices.js";
import registerReports, { Archive } from "./functions/reports";
// import "./functions/retired";

app.hook.appStart(() => {});
registerReports("report");
new Archive("archive").register();
