// Starts the panes. Each shows a part of the state in state.js.

import { readAddress, startAddress } from "./address.js";
import { startCanvas } from "./canvas.js";
import { startFocus } from "./focus.js";
import { startHeader } from "./header.js";
import { startInspector } from "./inspector.js";
import { startModel } from "./model.js";
import { startPalette } from "./palette.js";
import { startParameters } from "./parameters.js";
import { startProblems } from "./problems.js";
import { startRefreshing } from "./refresh.js";
import { startSaving } from "./saving.js";
import { startScrubber } from "./scrubber.js";

startHeader(startModel().picture);
startParameters();
startSaving();
startScrubber();
startPalette();
startCanvas();
startInspector();
startProblems();
startFocus();
startAddress();
startRefreshing(readAddress());
