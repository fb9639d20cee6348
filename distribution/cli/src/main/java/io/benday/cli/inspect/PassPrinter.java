package io.benday.cli.inspect;

import static io.benday.cli.command.Checks.require;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import io.benday.session.PassObserver;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Prints the IR after the passes that {@code --print-after} names. */
final class PassPrinter implements PassObserver {
  private static final String ALL = "all";

  private final List<String> wanted;
  private final Set<String> unseen;
  private final Consumer<String> sink;
  private String last = "";

  PassPrinter(List<String> wanted, Registry registry, Consumer<String> sink) {
    Set<String> known = new TreeSet<>(Set.of(PATTERNS));
    registry.all(Transform.class).forEach(transform -> known.add(transform.name()));
    this.wanted = wanted;
    this.unseen = new LinkedHashSet<>(wanted);
    this.sink = sink;
    unseen.remove(ALL);
    for (String name : unseen) {
      require(
          known.contains(name),
          "--print-after: there is no pass named '%s'; give all, or one of %s"
              .formatted(name, String.join(", ", known)));
    }
  }

  @Override
  public void afterPass(String pass, Phase phase, Graph graph) {
    unseen.remove(pass);
    if (wanted.contains(pass) || wanted.contains(ALL)) {
      String text = GraphText.summarise(graph);
      String heading = "# after " + pass + ", in phase " + phase;
      boolean repeats = text.equals(last) && !wanted.contains(pass);
      sink.accept(repeats ? heading + ": no change" : heading + "\n" + text);
      last = text;
    }
  }

  /** Returns the passes that were named, and have not run. */
  Set<String> unseen() {
    return unseen;
  }
}
