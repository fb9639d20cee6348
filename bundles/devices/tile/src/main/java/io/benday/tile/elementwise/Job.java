package io.benday.tile.elementwise;

import java.util.List;

/**
 * A vertex that is planned, but not yet connected.
 *
 * @param cycles the tile's if it uses all workers, and else its own worker's
 */
record Job(String kind, List<Pattern> stretches, long cycles, boolean usesAllWorkers) {}
