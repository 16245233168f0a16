package io.sluice.contracts;

import java.math.BigDecimal;

/** What a QOS does to its jobs' fairshare usage and priority. */
public record Qos(BigDecimal usageFactor, long priority) {}
