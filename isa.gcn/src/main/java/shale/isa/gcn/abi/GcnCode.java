package shale.isa.gcn.abi;

import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.service.MachineCode;

/** GCN machine code. Its bytes are the instructions and then any constant data, which s_getpc_b64 reaches. */
@ConsumerType
public interface GcnCode extends MachineCode {
    Launch launch();
}
