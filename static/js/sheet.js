import "./tabs.js";
import "./folds.js";
import "./finding.js";
import "./points.js";
import "./stage.js";
