package shale.ir.core.validate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.core.store.TextForm;

/** Checks a whole shader: its declarations, its structure, and each instruction's operands. */
public final class Validator {
    private static final int MAX_PROBLEMS = 20;

    private final Shader shader;
    private final List<Problem> problems = new ArrayList<>();
    private final BitSet declared = new BitSet();

    private Validator(Shader shader) {
        this.shader = shader;
    }

    /** The first few problems; none if the shader is valid. */
    public static List<Problem> problems(Shader shader) {
        Validator validator = new Validator(shader);
        validator.attempt(null, () -> DeclarationRules.checkLaunch(shader));
        for (Variable variable : shader.variables()) {
            validator.declared.set(variable.id());
            validator.attempt(null, () -> DeclarationRules.check(variable, shader.stage()));
        }
        validator.check(shader.body(), 0);
        return validator.problems;
    }

    /** Throws {@link InvalidIrException} unless the shader is valid. */
    public static void check(Shader shader) {
        List<Problem> problems = problems(shader);
        if (problems.isEmpty()) {
            return;
        }
        StringBuilder message = new StringBuilder();
        Map<Instruction, String> remarks = new HashMap<>();
        for (Problem problem : problems) {
            message.append(problem.message()).append('\n');
            if (problem.instruction() != null) {
                remarks.put(problem.instruction(), "error: " + problem.message());
            }
        }
        throw new InvalidIrException(message + TextForm.dump(shader, remarks));
    }

    private void attempt(@Nullable Instruction instruction, Runnable checks) {
        try {
            checks.run();
        } catch (Broken broken) {
            if (problems.size() < MAX_PROBLEMS) {
                problems.add(new Problem(instruction, String.valueOf(broken.getMessage())));
            }
        }
    }

    private void check(Block block, int depth) {
        for (Instruction instruction : block) {
            attempt(instruction, () -> check(instruction));
            if (instruction instanceof Construct construct) {
                attempt(construct, () -> {
                    Broken.unless(depth < Block.MAX_DEPTH, "constructs nest too deep");
                    construct.blocks().forEach(inner -> check(inner, depth + 1));
                });
            }
        }
    }

    private void check(Instruction instruction) {
        checkOperands(instruction);
        if (instruction.width() != 0) {
            checkShape(instruction);
        }
        if (instruction instanceof Operation operation) {
            OperationRules.check(operation);
        } else if (instruction instanceof Swizzle swizzle) {
            check(swizzle);
        } else if (instruction instanceof SpecValue value) {
            DeclarationRules.check(value.expression());
        } else if (instruction instanceof Deref deref) {
            DerefRules.check(deref);
            checkDeclared(deref.link() instanceof Deref.Root root ? root.variable() : null);
        } else if (instruction instanceof Intrinsic intrinsic) {
            IntrinsicRules.check(intrinsic, shader.stage());
            checkDeclared(intrinsic.is(IntrinsicOp.RESOURCE) ? intrinsic.variable() : null);
        } else if (instruction instanceof Jump jump) {
            check(jump);
        } else if (instruction instanceof Construct construct) {
            check(construct);
        }
    }

    private void checkOperands(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            Broken.unless(operand.shader() == shader, "an operand belongs to another shader");
            Broken.unless(operand.dominates(instruction), "an operand was removed, or is not in scope here");
            checkShape(operand);
            Broken.unless(
                    !isHandle(operand) || instruction instanceof Deref || instruction instanceof Intrinsic,
                    "only derefs and intrinsics can use a deref or a resource");
        }
    }

    static boolean isHandle(Value value) {
        return value instanceof Deref || value.is(IntrinsicOp.RESOURCE);
    }

    private static void checkShape(Value value) {
        Broken.unless(
                Value.isBitSize(value.bitSize()) && Value.isWidth(value.width()),
                "a value has 1, 8, 16, 32 or 64 bits, and 1 to 4, 8 or 16 components");
    }

    private void checkDeclared(@Nullable Variable variable) {
        Broken.unless(variable == null || declared.get(variable.id()), "the variable was removed from the shader");
    }

    private static void check(Swizzle swizzle) {
        Broken.unless(swizzle.bitSize() == swizzle.source().bitSize(), "a swizzle keeps the bit size");
        for (int component : swizzle.components()) {
            Broken.unless(component < swizzle.source().width(), "the swizzle names a component that is not there");
        }
    }

    private static void check(Construct construct) {
        construct.results().forEach(Validator::checkShape);
        if (construct instanceof Loop loop) {
            checkSets(loop, loop.parameters());
            for (Jump exit : loop.exits()) {
                Broken.unless(loop.body().enclosing(exit) != null, "a break was moved out of this loop");
            }
        } else {
            Broken.unlessBoolean(construct.operand(0), "the condition");
        }
    }

    private static void check(Jump jump) {
        Broken.unless(
                jump.kind() != Jump.Kind.BREAK || jump.target() == jump.block().loop(),
                "a break must leave the innermost loop");
        checkSets(jump, jump.phis());
    }

    private static void checkSets(Instruction source, List<Phi> phis) {
        if (source.operandCount() != phis.size()) {
            throw new Broken("this must give " + phis.size() + " values, not " + source.operandCount());
        }
        for (Phi phi : phis) {
            Broken.unlessShape(source.operand(phi.index()), phi.bitSize(), phi.width(), "the value for a phi");
        }
    }
}
