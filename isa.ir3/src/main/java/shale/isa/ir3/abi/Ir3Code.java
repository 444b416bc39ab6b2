package shale.isa.ir3.abi;

import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.service.MachineCode;

/** Adreno machine code: little-endian 64-bit words. */
@ConsumerType
public interface Ir3Code extends MachineCode {
    Launch launch();
}
