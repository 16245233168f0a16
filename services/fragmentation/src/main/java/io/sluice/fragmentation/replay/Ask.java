package io.sluice.fragmentation.replay;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A demand under one set of remedies.
 *
 * @param kinds of node that it may use, by their place in the fleet's
 * @param cpusLeft by node, what jobs like it may still take; null if only the node limits that
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Ask(Demand demand, BitSet kinds, long @Nullable [] cpusLeft, boolean isPossible) {}
