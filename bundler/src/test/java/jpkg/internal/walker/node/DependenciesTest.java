package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.failure;
import static jpkg.internal.testing.Tree.file;
import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.text;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Component;
import jpkg.internal.model.Reason;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DependenciesTest {
  @TempDir Path temp;

  private static List<String> packages(NodeApp app) {
    return app.shipment().components().stream().map(Component::name).toList();
  }

  @Test
  void aPackageShipsWholeAndReachesWhatItDeclaresOrLoads() {
    write(
        temp,
        """
        package.json: {"name": "app", "dependencies": {"a": "1"}, "optionalDependencies": {"absent": "1"}}
        index.js
        node_modules/a/package.json: {"name": "a", "version": "1.2.3", "licenses": [{"type": "MIT"}], "dependencies": {"nested": "1"}, "peerDependencies": {"peer": "1", "absent": "1"}, "optionalDependencies": {"optional": "1"}}
        node_modules/a/index.js: require('./lib')
        node_modules/a/lib.js: require('undeclared')
        node_modules/a/test.js: require('unrelated')
        node_modules/a/.env
        node_modules/a/dist/node_modules/inlined/index.js
        node_modules/a/node_modules/nested/package.json: {"dependencies": [], "version": 1, "bin": 2}
        node_modules/a/node_modules/stray/package.json: {}
        node_modules/peer/package.json: {}
        node_modules/optional/package.json: {}
        node_modules/undeclared/index.js
        node_modules/unrelated/index.js
        """);
    NodeApp app = walk(temp);
    assertThat(packages(app))
        .containsExactly("app", "a", "nested", "optional", "peer", "undeclared");
    assertThat(shipped(app))
        .contains(
            "node_modules/a/test.js",
            "node_modules/a/.env",
            "node_modules/a/dist/node_modules/inlined/index.js");
    assertThat(app.shipment().components().get(1))
        .isEqualTo(new Component("node_modules/a", "npm", "a", "1.2.3", "MIT", false));
    assertThat(file(app, "node_modules/peer/package.json").reason())
        .isEqualTo(new Reason(Reason.Rule.DEPENDENCY, "node_modules/a/package.json", 0, "peer"));
    assertThat(app.graph()).extracting(SourceModule::path).containsExactly("index.js");
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void aDevDependencyShipsOnlyIfOwnCodeInTheGraphReachesIt() {
    write(
        temp,
        """
        package.json: {"name": "app", "dependencies": {"a": "1"}, "devDependencies": {"used": "1", "tester": "1", "peer": "1", "absent": "1"}}
        index.js: require('a'); require('used')
        test.js: require('tester'); require('below-tester'); require('phantom')
        site/main.js: require('framework')
        site/node_modules/framework/index.js
        node_modules/a/package.json: {"peerDependencies": {"peer": "1"}, "peerDependenciesMeta": {"peer": {"optional": true}}}
        node_modules/a/index.js: require('peer'); try { require('below-tester') } catch {}
        node_modules/used/index.js
        node_modules/peer/index.js
        node_modules/phantom/index.js
        node_modules/tester/package.json: {"dependencies": {"below-tester": "1"}}
        node_modules/tester/index.js
        node_modules/below-tester/index.js
        """);
    NodeApp app = walk(temp);
    assertThat(packages(app)).containsExactly("app", "a", "phantom", "used");
    assertThat(app.graph().get(1).imports()).isEmpty();
    assertThat(app.diagnostics())
        .extracting(found -> found.id().toString())
        .containsExactly("optional-peer-left-out");
  }

  @Test
  void aMissingDependencyFailsTheBuild() {
    write(
        temp,
        """
        package.json: {"name": "app", "dependencies": {"a": "1"}}
        index.js: require('a')
        """);
    Finding error = failure(() -> walk(temp));
    assertThat(problems(List.of(error))).containsExactly("missing-dependency package.json:0");
    assertThat(error.fix()).contains("npm install");
    write(temp, "node_modules/a -> a");
    assertThat(failure(() -> walk(temp)).cause()).endsWith("node_modules/a loops");
  }

  private static final String PNPM =
      """
      package.json: {"name": "app", "dependencies": {"a": "1"}, "devDependencies": {"dev": "1"}}
      index.js: require('a'); spawn(path.join(__dirname, 'node_modules/.bin/tool'))
      node_modules/.modules.yaml: storeDir: ROOT
      node_modules/.bin/tool: NODE_PATH=ROOT
      node_modules/a -> ROOT/node_modules/.pnpm/a@1/node_modules/a
      node_modules/dev -> .pnpm/dev@1/node_modules/dev
      node_modules/.pnpm/lock.yaml
      node_modules/.pnpm/node_modules/b -> ../b@1/node_modules/b
      node_modules/.pnpm/dev@1/node_modules/dev/index.js
      node_modules/.pnpm/a@1/node_modules/b -> ../../b@1/node_modules/b
      node_modules/.pnpm/a@1/node_modules/a/package.json: {"name": "a", "bin": {"tool": "index.js"}, "dependencies": {"b": "1"}, "_where": "ROOT"}
      node_modules/.pnpm/a@1/node_modules/a/index.js: require(name)
      node_modules/.pnpm/a@1/node_modules/a/build/config.gypi: ROOT
      node_modules/.pnpm/a@1/node_modules/a/build/Makefile: ROOT
      node_modules/.pnpm/a@1/node_modules/a/build/Release/.deps/a.d: ROOT
      node_modules/.pnpm/a@1/node_modules/a/build/Release/a.node
      node_modules/.pnpm/a@1/node_modules/a/node_modules/.bin/b: ROOT
      node_modules/.pnpm/b@1/node_modules/b/index.js
      """;

  private NodeApp pnpmAppIn(String name) {
    Path root = temp.resolve(name);
    return walk(write(root, PNPM.replace("ROOT", root.toString())));
  }

  @Test
  void pnpmsLinksShipAndItsBookkeepingDoesNot() {
    NodeApp app = pnpmAppIn("app");
    assertThat(shipped(app))
        .containsExactly(
            "index.js",
            "node_modules/.bin/tool -> ../.pnpm/a@1/node_modules/a/index.js",
            "node_modules/.pnpm/a@1/node_modules/a/build/Release/a.node",
            "node_modules/.pnpm/a@1/node_modules/a/index.js",
            "node_modules/.pnpm/a@1/node_modules/a/package.json",
            "node_modules/.pnpm/a@1/node_modules/b -> ../../b@1/node_modules/b",
            "node_modules/.pnpm/b@1/node_modules/b/index.js",
            "node_modules/.pnpm/node_modules/b -> ../b@1/node_modules/b",
            "node_modules/a -> .pnpm/a@1/node_modules/a",
            "package.json");
    assertThat(packages(app)).containsExactly("app", "a", "b");
  }

  @Test
  void theFolderThatAnAppIsInLeavesNoTrace() throws IOException {
    var descriptions = new ArrayList<String>();
    for (NodeApp app : List.of(pnpmAppIn("one"), pnpmAppIn("deeper/änother one"))) {
      var all =
          new StringBuilder()
              .append(shipped(app))
              .append(app.graph())
              .append(app.shipment().components());
      for (ShippedFile each : app.shipment().files()) {
        all.append(each.reason())
            .append(each.body() instanceof ShippedFile.Data ? text(app, each.path()) : "");
      }
      descriptions.add(all.toString());
    }
    assertThat(descriptions.get(0)).isEqualTo(descriptions.get(1)).doesNotContain(temp.toString());
  }

  @Test
  void aWorkspacePackageIsOwnCode() {
    write(
        temp,
        """
        package.json: {"name": "root", "workspaces": ["packages/*"], "devDependencies": {"tester": "1"}}
        .gitignore: dist⏎*.log
        packages/cli/package.json: {"name": "cli", "dependencies": {"@acme/core": "*"}}
        packages/cli/index.js: require('@acme/core')
        packages/core/package.json: {"name": "@acme/core", "main": "dist/index.js"}
        packages/core/dist/index.js
        packages/core/dist/plugin.js
        packages/core/test.js: require('tester')
        packages/core/.env
        packages/core/debug.log
        packages/web/package.json: {"name": "web"}
        node_modules/@acme/core -> ../../packages/core
        node_modules/web -> ../packages/web
        node_modules/tester/index.js
        """);
    NodeApp app = walk(temp.resolve("packages/cli"));
    assertThat(shipped(app))
        .containsExactly(
            "node_modules/@acme/core -> ../../packages/core",
            "package.json",
            "packages/cli/index.js",
            "packages/cli/package.json",
            "packages/core/dist/index.js",
            "packages/core/dist/plugin.js",
            "packages/core/package.json",
            "packages/core/test.js");
    assertThat(app.shipment().components()).extracting(Component::own).containsExactly(true, true);
    assertThat(app.privateFiles().secretsLeftOut()).containsExactly("../core/.env");
  }

  @Test
  void anInstalledPackageCanBeTheApp() {
    write(
        temp,
        """
        .git/HEAD
        .gitignore: node_modules⏎*.txt
        node_modules/tool/package.json: {"name": "tool", "bin": "cli", "dependencies": {"a": "1"}}
        node_modules/tool/cli: #!/usr/bin/env node⏎require('a')
        node_modules/tool/help.txt
        node_modules/a/index.js
        """);
    NodeApp app = walk(temp.resolve("node_modules/tool"));
    assertThat(shipped(app))
        .containsExactly(
            "node_modules/a/index.js",
            "node_modules/tool/cli",
            "node_modules/tool/help.txt",
            "node_modules/tool/package.json");
  }

  @Test
  void theGraphHoldsScriptsThatAreNamedAndTheirAnswers() {
    write(
        temp,
        """
        package.json: {"name": "app", "type": "module"}
        index.js: import './a.cjs'; import('./a.cjs?again'); new Worker(new URL('w.ts', import.meta.url)); readFile(new URL('browser.js', import.meta.url))
        a.cjs: ⏎require('dual'); require.resolve('dual/program')
        w.ts: import 'dual'
        browser.js: import 'absent'
        node_modules/dual/package.json: {"exports": {".": {"import": "./i.mjs", "require": "./r.js"}, "./program": "./program"}}
        node_modules/dual/i.mjs
        node_modules/dual/r.js
        node_modules/dual/program: #!/bin/sh
        """);
    NodeApp app = walk(temp);
    assertThat(app.graph().stream().map(module -> module.path() + " " + module.format()))
        .containsExactly(
            "a.cjs COMMONJS",
            "index.js MODULE",
            "node_modules/dual/i.mjs MODULE",
            "node_modules/dual/r.js AMBIGUOUS",
            "w.ts MODULE");
    assertThat(app.graph().get(1).imports())
        .containsExactly(new SourceModule.Import("./a.cjs", true, "a.cjs", false));
    assertThat(file(app, "node_modules/dual/r.js").reason())
        .isEqualTo(new Reason(Reason.Rule.GRAPH, "a.cjs", 2, "dual"));
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void aMemberGetsTheManifestAndTheDependenciesOfItsWorkspace() {
    write(
        temp,
        """
        package.json: {"workspaces": ["packages/*"], "dependencies": {"shared": "1", "other": "1"}, "devDependencies": {"tester": "1"}}
        node_modules/shared/index.js
        node_modules/tester/index.js
        node_modules/other -> ../packages/other
        packages/other/index.js
        packages/cli/package.json: {"name": "cli"}
        packages/cli/index.js: require(name)
        examples/a/package.json: {"name": "stranger"}
        examples/a/index.js
        """);
    assertThat(shipped(walk(temp.resolve("packages/cli"))))
        .containsExactly(
            "node_modules/shared/index.js",
            "package.json",
            "packages/cli/index.js",
            "packages/cli/package.json");
    assertThat(shipped(walk(temp.resolve("examples/a"))))
        .containsExactly("index.js", "package.json");
  }
}
