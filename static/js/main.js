import "./taps.js";
import "./fields.js";
import "./options.js";
import "./page.js";
import "./log.js";
import "./live.js";
