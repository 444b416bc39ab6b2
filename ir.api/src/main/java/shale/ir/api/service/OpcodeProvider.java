package shale.ir.api.service;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.opcode.Opcode;

/** Adds opcodes to the table. Each has a namespaced name, such as {@code acme.mad24}, and an expansion. */
@ConsumerType
public interface OpcodeProvider {
    List<Opcode> opcodes();
}
