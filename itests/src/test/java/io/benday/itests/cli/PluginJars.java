package io.benday.itests.cli;

import io.benday.itests.BundleJar;
import io.benday.op.OpDefinition;
import io.benday.tile.lowering.TileKernel;
import java.io.IOException;
import java.nio.file.Path;

/** Packs third parties' jars, sound and faulty. */
final class PluginJars {
  private PluginJars() {}

  static Path cube(Path jar) throws IOException {
    return withCube("cube", 0).writeTo(jar);
  }

  /** Packs a version of that bundle, in which another class may provide the op. */
  static Path cube(Class<?> op, String version, Path jar) throws IOException {
    return withOp(new BundleJar("com.example.cube", version), op, 0).writeTo(jar);
  }

  /** Packs the same op as a bundle of another name, which outranks {@link #cube}. */
  static Path rivalCube(Path jar) throws IOException {
    return withCube("rival", 10).writeTo(jar);
  }

  static Path cubeOnTiles(Path jar) throws IOException {
    return withCube("cube", 0)
        .importing("io.benday.tile", "io.benday.tile.lowering")
        .withComponent(CubeOnTiles.class, TileKernel.class)
        .writeTo(jar);
  }

  static Path unresolvable(Path jar) throws IOException {
    return named("cube").importing("com.example.absent").writeTo(jar);
  }

  static Path idle(Path jar) throws IOException {
    return named("idle").writeTo(jar);
  }

  static Path plain(Path jar) throws IOException {
    return named("plain")
        .withoutHeader("Bundle-SymbolicName")
        .withoutHeader("Bundle-ManifestVersion")
        .writeTo(jar);
  }

  private static BundleJar withCube(String name, int ranking) {
    return withOp(named(name), Cube.class, ranking);
  }

  private static BundleJar withOp(BundleJar jar, Class<?> op, int ranking) {
    return jar.importing("io.benday.ir", "io.benday.op", "io.benday.tensor")
        .withComponent(op, OpDefinition.class, ranking);
  }

  private static BundleJar named(String name) {
    return new BundleJar("com.example." + name, "1.2.3");
  }
}
