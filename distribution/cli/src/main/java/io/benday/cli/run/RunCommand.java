package io.benday.cli.run;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.Feed;
import io.benday.cli.files.StepData;
import io.benday.cli.flags.InputFlags;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.OutputFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.SparkFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.Datum;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code benday run}. */
@Command(description = "Runs a model once.")
public final class RunCommand extends Subcommand {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();
  @Mixin OutputFlags outputFlags = new OutputFlags();
  @Mixin SparkFlags spark = new SparkFlags();

  public RunCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    Model model = modelFlags.read();
    outputFlags.check(model);
    Map<String, Datum> results;
    try (InferenceSession session = host.benday().inference(model, options);
        SparkFlags _ = spark) {
      Feed feed = inputFlags.bindTo(Feed.of(model, modelFlags.inputs(model), console));
      int batches = stepFlags.count();
      Map<String, Datum> data =
          InputFlags.reshaped(feed.complete(InputFlags.MEND), modelFlags.shapes(model), batches);
      results =
          spark.isGiven(stepFlags)
              ? spark.connect(host).run(session, model, sessionFlags::applyTo, data)
              : run(session, data, batches);
    }
    outputFlags.deliver(results, this);
    return ExitStatus.DONE;
  }

  /** Runs on the rows of all the batches of a call, and joins their results likewise. */
  public static Map<String, Datum> run(
      InferenceSession session, Map<String, Datum> data, int batches) {
    StepData step = StepData.of(data, session.inputs(), batches, 1);
    return step.joined(session.run(step.tensors()).asMap());
  }
}
