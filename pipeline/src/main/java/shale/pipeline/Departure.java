package shale.pipeline;

import shale.ir.api.compiler.Origin;

/** A mandatory step of a target that a host has stopped. Compiles for the target fail until one of its name is back. */
record Departure(String target, String step, Origin origin) {}
