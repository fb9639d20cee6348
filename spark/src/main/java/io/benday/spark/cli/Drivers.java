package io.benday.spark.cli;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark for a command. Whatever {@code spark-submit} or a system property sets wins. */
public final class Drivers {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String LARGEST_MESSAGE_MIB = "2047";

  private Drivers() {}

  /** Must come before anything logs. Under {@code spark-submit}, the cluster has chosen already. */
  public static void chooseLogging(boolean debug) {
    System.getProperties()
        .putIfAbsent("log4j2.configurationFile", "io/benday/spark/cli/log4j2.properties");
    System.getProperties().putIfAbsent("benday.log.own", debug ? "debug" : "warn");
    System.getProperties().putIfAbsent("benday.log.spark", debug ? "info" : "off");
    // The scheduler alone knows that no executor has come, or that one was lost.
    System.getProperties().putIfAbsent("benday.log.scheduler", debug ? "info" : "warn");
    System.getProperties().putIfAbsent("guice_bytecode_gen_option", "DISABLED");
  }

  /** Connects to a master, and sends Benday and these jars to its executors. */
  public static JavaSparkContext start(String master, List<Path> jars) {
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "benday")
            // Weights hardly compress, and they and the rows may be large.
            .setIfMissing("spark.broadcast.compress", "false")
            .setIfMissing("spark.driver.maxResultSize", "0")
            .setIfMissing("spark.rpc.message.maxSize", LARGEST_MESSAGE_MIB);
    if (master.startsWith("local")) {
      conf.setIfMissing("spark.ui.enabled", "false")
          .setIfMissing("spark.driver.host", LOOPBACK)
          .setIfMissing("spark.driver.bindAddress", LOOPBACK);
    }
    JavaSparkContext spark = new JavaSparkContext(conf);
    if (!spark.isLocal() && !conf.contains("spark.submit.deployMode")) {
      spark.addJar(ownJar().toUri().toString());
    }
    jars.forEach(jar -> spark.addJar(jar.toUri().toString()));
    return spark;
  }

  private static Path ownJar() {
    try {
      return Path.of(Drivers.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException("benday-spark.jar cannot find its own file", e);
    }
  }
}
