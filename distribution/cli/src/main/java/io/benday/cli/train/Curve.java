package io.benday.cli.train;

import java.util.ArrayList;
import java.util.List;

/** The loss and learning rate by step, in bounded space: a long run's steps are averaged. */
final class Curve {
  static final int MOST_POINTS = 1024;

  /** The means over some steps in a row, of which {@code step} is the last. */
  record Point(long step, long steps, double loss, double learningRate) {
    Point joined(Point next) {
      double share = (double) next.steps / (double) (steps + next.steps);
      return new Point(
          next.step,
          steps + next.steps,
          loss + share * (next.loss - loss),
          learningRate + share * (next.learningRate - learningRate));
    }
  }

  private List<Point> points = new ArrayList<>();
  private long stepsPerPoint = 1;

  List<Point> points() {
    return points;
  }

  long steps() {
    return points.isEmpty() ? 0 : points.getLast().step();
  }

  long stepsPerPoint() {
    return stepsPerPoint;
  }

  void add(double loss, double learningRate) {
    Point point = new Point(steps() + 1, 1, loss, learningRate);
    if (!points.isEmpty() && points.getLast().steps() < stepsPerPoint) {
      points.add(points.removeLast().joined(point));
      return;
    }
    if (points.size() == MOST_POINTS) {
      halve();
    }
    points.add(point);
  }

  private void halve() {
    List<Point> fewer = new ArrayList<>();
    for (int index = 0; index < points.size(); index += 2) {
      fewer.add(points.get(index).joined(points.get(index + 1)));
    }
    points = fewer;
    stepsPerPoint *= 2;
  }
}
