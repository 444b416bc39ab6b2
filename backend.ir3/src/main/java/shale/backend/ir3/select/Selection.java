package shale.backend.ir3.select;

import shale.backend.ir3.mir.ControlFlow;
import shale.ir.api.Shader;
import shale.isa.ir3.abi.Chip;

/** What all parts of one stage's selection work with. */
record Selection(Shader shader, Chip chip, Emitter emit, Values values, ControlFlow flow) {}
