package io.benday.session.flow;

import io.benday.session.run.Engine.Results;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Gathers one step's results: the anchors from each run, and the other outputs from each batch. */
public final class Gathering {
  private final Flow flow;
  private final SequencedMap<String, Collector> collectors = new LinkedHashMap<>();

  private final int replicas;

  /** The micro-batches of the round in progress, one for each replica so far. */
  private final List<Results> round = new ArrayList<>();

  public Gathering(Flow flow, List<String> outputs, int replicas) {
    this.flow = flow;
    this.replicas = replicas;
    outputs.forEach(name -> collectors.put(name, new Collector(name, new Anchor.Every(1))));
    flow.anchors().forEach((name, anchor) -> collectors.put(name, new Collector(name, anchor)));
  }

  /** Takes a batch that was one run. */
  public void addWhole(Results results) {
    addRun(results);
    endRuns();
    addBatch(results);
  }

  /** Takes a micro-batch. */
  public void addRun(Results results) {
    round.add(results);
    if (round.size() == replicas) {
      endRound();
    }
  }

  private void endRound() {
    collectors.forEach(
        (name, collector) -> {
          if (flow.anchors().containsKey(name)) {
            collector.add(Rows.stack(name, round.stream().map(each -> each.get(name)).toList()));
          }
        });
    round.clear();
  }

  /** Comes before the batch's update, so that anchors that cannot be gathered stop it. */
  public void endRuns() {
    if (!round.isEmpty()) {
      endRound();
    }
    collectors.forEach(
        (name, collector) -> {
          if (flow.anchors().containsKey(name)) {
            collector.endBatch();
          }
        });
  }

  /** Takes the outputs of a whole batch. */
  public void addBatch(Results results) {
    collectors.forEach(
        (name, collector) -> {
          if (!flow.anchors().containsKey(name)) {
            collector.add(results.get(name));
            collector.endBatch();
          }
        });
  }

  public Results results() {
    Map<String, Datum> all = new LinkedHashMap<>();
    collectors.forEach((name, collector) -> all.put(name, collector.result()));
    return Results.of(all);
  }
}
