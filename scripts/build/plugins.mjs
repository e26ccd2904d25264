// Small rewrites that some packages need before esbuild can bundle them well.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { tsImport } from "tsx/esm/api";

const PACKAGE_NAME = /^[@a-z][^:]*$/;
const IMPORTS_ZOD = /^import (?!type )[^;]* from ["']zod["']/m;

/** Fails the build where a package or the source has changed so that a rewrite would no longer apply. */
function rewritten(path, from, to) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}, which the build has to rewrite`);
  return text.replaceAll(from, to);
}

/** dynalite requires its actions by computed names, which esbuild resolves only if they end in ".js". */
const dynaliteActions = {
  name: "dynalite-actions",
  setup(bundler) {
    bundler.onLoad({ filter: /dynalite[\\/]index\.js$/ }, ({ path }) => ({
      contents: rewritten(path, "/' + action)", "/' + action + '.js')"),
    }));
  },
};

/** esbuild gives a lazily imported CommonJS package only a default export. This gives it the names that Node would. */
const lazyCommonJs = {
  name: "lazy-commonjs",
  setup(bundler) {
    bundler.onResolve({ filter: PACKAGE_NAME }, ({ path, kind, importer }) => {
      const isOurLazyImport = kind === "dynamic-import" && !importer.includes("node_modules");
      return isOurLazyImport ? { path, namespace: "lazy" } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => /^[\w$]+$/.test(name));
      const exports = names.map((name, index) => `const _${index} = all.${name}; export { _${index} as ${name} };`);
      const contents = `import * as found from "${path}"; const all = found; ${exports.join("")}`;
      return { contents, resolveDir: bundler.initialOptions.absWorkingDir };
    });
  },
};

/** esbuild keeps all of zod, with its every language, unless it is imported as a namespace. */
const zodAsNamespace = {
  name: "zod-as-namespace",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (!IMPORTS_ZOD.test(readFileSync(path, "utf8"))) return undefined;
      return { contents: rewritten(path, 'import { z } from "zod"', 'import * as z from "zod"'), loader: "ts" };
    });
  },
};

/** Two thirds of undici are `fetch`, WebSockets, caches and mocks, which every crawl would load and none uses. */
const undiciAgentOnly = {
  name: "undici-agent-only",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules[\\/]undici[\\/]index\.js$/ }, () => ({
      contents: `
        import Agent from "./lib/dispatcher/agent";
        import connect from "./lib/api/api-connect";
        Agent.prototype.connect = connect;
        export { Agent };
        export { default as buildConnector } from "./lib/core/connect";`,
    }));
  },
};

/** The package has one copy of shared/facts/data and shared/publish/assets. `path` leads to it from a bundle's folder. */
export function dataFolderAt(path) {
  return {
    name: "data-folder",
    setup(bundler) {
      bundler.onLoad({ filter: /facts[\\/]data-files\.ts$/ }, (file) => ({
        contents: rewritten(file.path, '"./data/"', JSON.stringify(path)),
        loader: "ts",
      }));
      bundler.onLoad({ filter: /publish[\\/]asset-files\.ts$/ }, (file) => ({
        contents: rewritten(file.path, '"./assets/"', JSON.stringify(path)),
        loader: "ts",
      }));
    },
  };
}

/** The rules' stamp is a hash of source files, which the package does not have. */
const rulesStamp = {
  name: "rules-stamp",
  setup(bundler) {
    bundler.onLoad({ filter: /shared[\\/]query[\\/]rules-stamp\.ts$/ }, async ({ path }) => {
      const stamp = (await tsImport(pathToFileURL(path).href, import.meta.url)).rulesStamp();
      return { contents: `export const rulesStamp = () => "${stamp}";` };
    });
  },
};

export const PLUGINS = [dynaliteActions, lazyCommonJs, zodAsNamespace, undiciAgentOnly, rulesStamp];
