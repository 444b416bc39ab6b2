package shale.ir.core.edit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Value;

/** Copies instructions, blocks and whole shaders, replacing the values that have been mapped or copied before. */
public final class Cloner {
    private final Shader into;
    private final Map<Value, Value> copies = new HashMap<>();

    /** Copies within one shader, or into one that came from its {@link Shader#copyDeclarations}. */
    public Cloner(Shader into) {
        this.into = into;
    }

    public static Shader copy(Shader shader) {
        Shader copy = shader.copyDeclarations();
        new Cloner(copy).copyBlock(shader.body(), copy.body());
        return copy;
    }

    /** Makes later copies use another value in place of one. Mapping a loop redirects the breaks out of it. */
    public void map(Value original, Value replacement) {
        copies.put(original, replacement);
    }

    /** What stands for a value in the copies: its latest copy or replacement, or else the value itself. */
    public Value copyOf(Value original) {
        Value copy = copies.get(original);
        if (copy != null || original.shader() == into) {
            return copy == null ? original : copy;
        }
        return original instanceof Constant constant
                ? into.constant(constant.bitSize(), constant.components())
                : into.undefined(original.bitSize(), original.width());
    }

    /** What stands for each of an instruction's operands. */
    public Value[] operandsOf(Instruction original) {
        Value[] operands = new Value[original.operandCount()];
        Arrays.setAll(operands, i -> copyOf(original.operand(i)));
        return operands;
    }

    /** Copies everything in a block but its terminator to before an instruction. */
    public void copyContents(Block block, Instruction anchor) {
        for (Instruction instruction : block) {
            if (instruction != block.terminator()) {
                copy(instruction, anchor);
            }
        }
    }

    /** Copies one instruction other than a jump, with anything nested in it, to before another. */
    public Instruction copy(Instruction original, Instruction anchor) {
        Instruction copy = original.copy(into, operandsOf(original));
        copy.insertBefore(anchor);
        map(original, copy);
        if (original instanceof Loop loop) {
            for (Phi parameter : loop.parameters()) {
                map(parameter, ((Loop) copy).addParameter(copyOf(loop.operand(parameter.index()))));
            }
        }
        if (original instanceof Construct construct && copy instanceof Construct twin) {
            for (Phi result : construct.results()) {
                map(result, twin.addResult(result.bitSize(), result.width()));
            }
            for (int i = 0; i < construct.blocks().size(); i++) {
                copyBlock(construct.blocks().get(i), twin.blocks().get(i));
            }
        }
        return copy;
    }

    private void copyBlock(Block original, Block copy) {
        copyContents(original, copy.terminator());
        Jump jump = original.terminator();
        Jump twin = jump.kind() == Jump.Kind.BREAK && jump.target() instanceof Loop loop
                ? copy.breakFrom((Loop) copyOf(loop), operandsOf(jump))
                : copy.endWith(operandsOf(jump));
        twin.setPosition(jump.position());
    }
}
