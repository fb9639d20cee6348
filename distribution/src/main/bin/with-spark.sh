# Sourced by benday for --spark: makes the program a Spark driver, from jars that lie elsewhere.
spark_jar=${BENDAY_SPARK_JAR:-$home/spark/benday-spark.jar}
spark_home=${BENDAY_SPARK_HOME:-${SPARK_HOME:-}}

if [[ ! -f $spark_jar ]]; then
  echo "error: --spark needs $spark_jar, which is no part of the distribution." >&2
  echo "In Benday's sources, run './build -Dquick -Dmaven.test.skip -pl spark -am package'. Then copy" >&2
  echo "spark/target/benday-spark.jar there, or name it in BENDAY_SPARK_JAR." >&2
  exit 2
fi
if [[ ! -d ${spark_home:-/nowhere}/jars ]]; then
  echo "error: --spark needs Apache Spark 4.2 or newer: https://spark.apache.org/downloads.html" >&2
  echo "Unpack it, and set SPARK_HOME to the folder that holds jars/." >&2
  exit 2
fi

# Spark starts the executors of a local-cluster master from these.
export SPARK_HOME=$spark_home SPARK_SCALA_VERSION=${SPARK_SCALA_VERSION:-2.13} JAVA_HOME
program=("@$home/bin/spark-jvm-flags" "-Dbenday.plugins.folders=$home/plugins:${BENDAY_PLUGINS:-}"
  -cp "$spark_jar:$spark_home/jars/*${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}"
  "${BENDAY_SPARK_MAIN:-io.benday.spark.cli.Main}")
