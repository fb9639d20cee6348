package io.benday.pass;

import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Recomputation;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.plugin.Option;
import io.benday.plugin.Registry;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Applies patterns until none fires. It visits producers before their readers, and what a rewrite
 * adds before going on, so a sweep does nearly all the work and the next one confirms it. Sessions
 * and the test kit run it; a pattern never needs to.
 */
public final class PatternDriver {
  /** Stops each run of the driver after that many rewrites, so a wrong result can be bisected. */
  public static final Option<Long> MAX_REWRITES = Option.integer("maxRewrites", Long.MAX_VALUE, 0);

  /** Far more than patterns that make progress need: beyond it, they are undoing each other. */
  private static final long FIRINGS_PER_NODE = 32;

  private static final long FIRINGS_AT_LEAST = 1000;
  private static final int BUSIEST_NAMED = 3;

  /** Hears each answer that a pattern gives, once the graph has been edited to suit. */
  @ConsumerType
  public interface Observer {
    /** Takes one answer. If it was a replacement, the root is no longer in the graph. */
    void answered(Pattern pattern, Node root, Outcome outcome);
  }

  private record Rule(Pattern pattern, Matcher root) {}

  /** What a pattern has answered, and the patch that holds what it emitted. */
  private record Proposal(Outcome outcome, Patch patch) {}

  private final Compilation compilation;
  private final Graph graph;
  private final OpCatalog ops;
  private final Observer observer;
  private final long maxRewrites;
  private final long firingLimit;
  private final Map<String, List<Rule>> rulesByRootType = new HashMap<>();
  private final Map<String, Long> firingsByPattern = new TreeMap<>();
  private final SequencedSet<Node> worklist = new LinkedHashSet<>();
  private long firings;

  private PatternDriver(Compilation compilation, Observer observer) {
    this.compilation = compilation;
    this.graph = compilation.graph();
    this.ops = compilation.ops();
    this.observer = observer;
    this.maxRewrites = compilation.options().get(MAX_REWRITES);
    this.firingLimit = FIRINGS_AT_LEAST + FIRINGS_PER_NODE * graph.nodeCount();
  }

  /** Applies the registry's enabled patterns to a graph whose types are up to date. */
  public static void run(Compilation compilation) {
    run(compilation, (_, _, _) -> {});
  }

  /** Applies the registry's enabled patterns, and tells an observer what they answer. */
  public static void run(Compilation compilation, Observer observer) {
    Registry registry = compilation.ops().registry();
    List<Pattern> enabled = new ArrayList<>();
    for (Pattern pattern : registry.winners(Pattern.class)) {
      PatternLevel level = new Blame(registry, "pattern", pattern).call(null, pattern::level);
      if (compilation.patterns().isEnabled(pattern.name(), level)) {
        enabled.add(pattern);
      }
    }
    run(compilation, enabled, observer);
  }

  /** Applies just these patterns, whatever their level. At a node, the earlier is asked first. */
  public static void run(Compilation compilation, List<Pattern> patterns, Observer observer) {
    if (!patterns.isEmpty()) {
      PatternDriver driver = new PatternDriver(compilation, observer);
      patterns.forEach(driver::index);
      driver.runToFixedPoint();
    }
  }

  private void index(Pattern pattern) {
    Rule rule = new Rule(pattern, blaming(pattern, "while compiling", pattern::root));
    for (String type : blaming(pattern, "while compiling", rule.root::rootTypes)) {
      rulesByRootType.computeIfAbsent(type, _ -> new ArrayList<>()).add(rule);
    }
  }

  private void runToFixedPoint() {
    long before;
    do {
      before = firings;
      worklist.addAll(Scheduler.quickSchedule(graph));
      while (!worklist.isEmpty() && firings < maxRewrites) {
        visit(worklist.removeFirst());
      }
    } while (firings > before && firings < maxRewrites);
  }

  private void visit(Node node) {
    for (Rule rule : rulesByRootType.getOrDefault(node.op().type(), List.of())) {
      if (!node.outputs().isEmpty() && tryRule(rule, node)) {
        return;
      }
    }
  }

  private boolean tryRule(Rule rule, Node root) {
    Pattern pattern = rule.pattern;
    Match match = new Match(root, node -> mayRewrite(pattern, node) && mayJoin(node, root));
    List<Proposal> answers = new ArrayList<>();
    boolean accepted =
        blaming(
            pattern,
            root,
            () ->
                rule.root.search(
                    root.output(0),
                    match,
                    () -> {
                      answers.add(ask(pattern, match));
                      return answers.getLast().outcome.reasonDeclined().isEmpty();
                    }));
    if (accepted) {
      apply(pattern, root, answers.getLast());
      count(pattern);
    }
    answers.forEach(answer -> observer.answered(pattern, root, answer.outcome));
    return accepted;
  }

  private boolean mayRewrite(Pattern pattern, Node node) {
    return ops.isKnownTo(pattern, node)
        && node.settings().isPrunable()
        && !node.settings().excludedPatterns().contains(pattern.name());
  }

  /** A replacement can keep the root's place in the order, but not an inner node's as well. */
  private boolean mayJoin(Node node, Node root) {
    return node.equals(root)
        || (node.settings().mayMergeWith(root.settings())
            && node.orderedAfter().isEmpty()
            && node.orderedBefore().isEmpty()
            && !losesMark(node, root));
  }

  /** A replacement takes the root's mark for recomputation, which only training reads. */
  private boolean losesMark(Node inner, Node root) {
    Recomputation mark = inner.settings().recomputation();
    return compilation.training().isPresent()
        && mark != Recomputation.UNDEFINED
        && mark != root.settings().recomputation();
  }

  private Proposal ask(Pattern pattern, Match match) {
    Patch patch = new Patch(compilation, match.root());
    Outcome outcome;
    try {
      outcome = Blame.answer(pattern.rewrite(match, patch));
    } catch (NotYetKnownException | UnsupportedModelException e) {
      outcome = Outcome.declined(String.valueOf(e.getMessage()));
    }
    for (Node added : patch.emitted()) {
      if (added.op().domain().equals(OpId.ONNX) && !ops.isKnownTo(pattern, added)) {
        outcome = Outcome.declined("another bundle has redefined " + added.op().type());
      }
    }
    if (outcome.reasonDeclined().isPresent()) {
      patch.discard();
    }
    return new Proposal(outcome, patch);
  }

  private void apply(Pattern pattern, Node root, Proposal proposal) {
    List<Value> replacements = proposal.outcome.replacements();
    List<Value> mayBeDead = new ArrayList<>(root.reads());
    SequencedSet<Node> readers = new LinkedHashSet<>();
    root.outputs().forEach(output -> output.uses().forEach(use -> readers.add(use.node())));
    blaming(
        pattern,
        root,
        () -> {
          proposal.patch.replace(root, replacements);
          return root;
        });
    List<Node> added = proposal.patch.emitted();
    added.reversed().forEach(worklist::addFirst);
    blame(pattern).run(null, () -> inferAgain(readers));
    added.forEach(node -> mayBeDead.addAll(node.outputs()));
    mayBeDead.addAll(proposal.patch.constants());
    removeDead(mayBeDead);
  }

  /** Spreads what has become known, only as far as types change. */
  private void inferAgain(SequencedSet<Node> stale) {
    while (!stale.isEmpty()) {
      Node node = stale.removeFirst();
      List<ValueType> before = node.outputs().stream().map(Value::type).toList();
      ops.inferTypes(node);
      worklist.add(node);
      for (int index = 0; index < before.size(); index++) {
        if (!node.output(index).type().equals(before.get(index))) {
          node.output(index).uses().forEach(use -> stale.add(use.node()));
        }
      }
    }
  }

  private void removeDead(List<Value> suspects) {
    Deque<Value> pending = new ArrayDeque<>(suspects);
    while (!pending.isEmpty()) {
      Value value = pending.remove();
      Node producer = value.producer().orElse(null);
      if (!graph.contains(value)) {
        continue;
      }
      if (value.hasSingleUse()) {
        // Its one reader may have been declined because the value was shared.
        worklist.add(value.uses().getFirst().node());
      } else if (value.kind() == Value.Kind.CONSTANT && !value.isUsed()) {
        graph.remove(value);
      } else if (producer != null && ops.isDead(producer)) {
        pending.addAll(producer.reads());
        graph.remove(producer);
        worklist.remove(producer);
      }
    }
  }

  private void count(Pattern pattern) {
    firingsByPattern.merge(ops.registry().describe(pattern), 1L, Long::sum);
    if (++firings > firingLimit) {
      String busiest =
          firingsByPattern.entrySet().stream()
              .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
              .limit(BUSIEST_NAMED)
              .map(entry -> entry.getKey() + " (" + entry.getValue() + " times)")
              .collect(Collectors.joining(", "));
      throw new RunFailedException(
          "the patterns have not settled after %d rewrites; disable one of the busiest: %s"
              .formatted(firings, busiest));
    }
  }

  /** A valid graph never needs a pattern, so even a typed error is the pattern's fault. */
  private <T> T blaming(Pattern pattern, Object place, Supplier<T> call) {
    try {
      return Blame.answer(call.get());
    } catch (OutOfMemoryError | RunCancelledException e) {
      throw e;
    } catch (Throwable thrown) {
      if (thrown instanceof RunFailedException failure && failure.bundle().isPresent()) {
        throw failure; // It comes from an op that the pattern has asked about.
      }
      String mend = "; the patterns default,-" + pattern.name() + " leave it out";
      throw blame(pattern).fault(place, "failed with " + thrown + mend, thrown);
    }
  }

  private Blame blame(Pattern pattern) {
    return new Blame(ops.registry(), "pattern", pattern);
  }
}
