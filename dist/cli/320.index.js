export const id = 320;
export const ids = [320];
export const modules = {

/***/ 4320:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   demo: () => (/* binding */ demo)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _git_repository_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6833);
/* harmony import */ var _git_working_tree_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(9367);
/* harmony import */ var _process_scratch_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(5553);
/* harmony import */ var _report_text_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(6657);
/* harmony import */ var _review_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(2205);







const EXAMPLE = 'support-agent';
const HARM = { file: 'agent.mjs', from: 'REFUND_WINDOW_DAYS = 30', to: 'REFUND_WINDOW_DAYS = 300' };
/** Succeeds when the harm is caught. */
async function demo(dist) {
    // Inside a git hook, these would send our commits to the user's repository.
    for (const name of ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE'])
        Reflect.deleteProperty(process.env, name);
    const scratch = new _process_scratch_js__WEBPACK_IMPORTED_MODULE_4__/* .Scratch */ .f();
    try {
        const folder = scratch.newPath();
        (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.cpSync)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)((0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)(dist), 'examples', EXAMPLE), folder, { recursive: true });
        const repository = await _git_repository_js__WEBPACK_IMPORTED_MODULE_2__/* .Repository */ .L.create(folder, _git_working_tree_js__WEBPACK_IMPORTED_MODULE_3__/* .ANONYMOUS */ .E);
        await repository.bytes(['add', '--all', '--force']);
        await repository.bytes(['commit', '--message', 'Add the support agent']);
        const file = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, HARM.file);
        (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.writeFileSync)(file, (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)(file, 'utf8').replace(HARM.from, HARM.to));
        await repository.bytes(['commit', '--all', '--message', 'Tidy up the refund rules']);
        process.stdout.write(`A commit to the example support agent has a slip in ${HARM.file}:\n\n  - ${HARM.from}\n  + ${HARM.to}\n\n`);
        const options = {
            config: (0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(folder, 'dystopic.yaml'),
            base: 'HEAD~1',
            head: 'HEAD',
            repo: `demo/${EXAMPLE}`,
            prNumber: 1,
        };
        const review = await (0,_review_js__WEBPACK_IMPORTED_MODULE_6__.reviewLocally)(options, dist);
        process.stdout.write((0,_report_text_js__WEBPACK_IMPORTED_MODULE_5__/* .renderText */ .S)(review));
        return review.status === 'blocked' ? 0 : 1;
    }
    finally {
        scratch.close();
    }
}


/***/ })

};
