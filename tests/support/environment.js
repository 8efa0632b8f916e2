// Lets getenv see the environment of Node.js in a test that Emscripten built.
Module["preRun"] = [() => { if (typeof ENV !== "undefined") Object.assign(ENV, process.env); }];
