package io.benday.cli.train;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.benday.cli.terminal.Units;
import io.benday.cli.train.Chart.Dot;
import io.benday.cli.train.Chart.Line;
import io.benday.cli.train.Curve.Point;
import io.benday.cli.train.Progress.Epoch;
import io.benday.internal.io.AtomicFile;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A run's curves and figures as one HTML page, which needs no script and no other file. */
record TrainingPage(String modelName, Settings settings) {
  private static final String TRAINING = "training";
  private static final String VALIDATION = "validation";

  void write(Progress progress, Path file) {
    AtomicFile.write(
        file,
        out -> {
          try (InputStream style = TrainingPage.class.getResourceAsStream("report.css")) {
            String css = new String(Objects.requireNonNull(style).readAllBytes(), UTF_8);
            out.write(html(progress, css).getBytes(UTF_8));
          }
        });
  }

  private String html(Progress progress, String css) {
    String flags =
        settings.asMap().entrySet().stream()
            .map(flag -> flag.getKey() + " " + flag.getValue())
            .collect(joining(" "));
    return """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Training %1$s</title>
      <style>
      %2$s</style>
      <h1>Training %1$s</h1>
      <p>%3$s</p>
      <p><code>%4$s</code></p>
      <main>
      %5$s</main>
      <table>
      <tr><th>Epoch<th>Loss<th>Validation loss<th>Validation accuracy<th>Seconds
      %6$s</table>
      </html>
      """
        .formatted(
            escape(modelName),
            css,
            summary(progress),
            escape(flags),
            charts(progress).stream().map(Chart::toHtml).collect(joining()),
            progress.epochs().stream().map(TrainingPage::row).collect(joining()));
  }

  private static String summary(Progress progress) {
    Curve curve = progress.curve();
    return "The run as it stood %s, %s in all.%s"
        .formatted(
            progress.position(),
            Units.count(curve.steps(), "step"),
            curve.stepsPerPoint() == 1
                ? ""
                : " Each point by step is the mean of " + curve.stepsPerPoint() + " steps.");
  }

  private static List<Chart> charts(Progress progress) {
    Line loss = byEpoch(TRAINING, progress, Epoch::loss);
    Line heldOutLoss = byEpoch(VALIDATION, progress, Epoch::validationLoss);
    Line accuracy = byEpoch(VALIDATION, progress, Epoch::validationAccuracy);
    return List.of(
        new Chart("Training loss", "step", List.of(byStep(progress, Point::loss))),
        new Chart("Learning rate", "step", List.of(byStep(progress, Point::learningRate))),
        new Chart("Mean loss", "epoch", List.of(loss, heldOutLoss)),
        new Chart("Validation accuracy", "epoch", List.of(accuracy)));
  }

  private static Line byStep(Progress progress, ToDoubleFunction<Point> value) {
    return new Line(
        TRAINING,
        progress.curve().points().stream()
            .map(point -> new Dot((double) point.step(), value.applyAsDouble(point)))
            .toList());
  }

  private static Line byEpoch(
      String name, Progress progress, Function<Epoch, @Nullable Double> figure) {
    List<Dot> dots = new ArrayList<>();
    for (Epoch epoch : progress.epochs()) {
      Double value = figure.apply(epoch);
      if (value != null) {
        dots.add(new Dot(epoch.number(), value));
      }
    }
    return new Line(name, dots);
  }

  private static String row(Epoch epoch) {
    Double loss = epoch.validationLoss();
    Double accuracy = epoch.validationAccuracy();
    return "<tr><td>%s<td>%s<td>%s<td>%s<td>%s\n"
        .formatted(
            epoch.number(),
            Units.significant(epoch.loss()),
            loss == null ? "" : Units.significant(loss),
            accuracy == null ? "" : Units.decimal(accuracy, 4),
            Units.decimal(epoch.seconds(), 1));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
