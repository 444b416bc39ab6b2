package shale.frontend.glsl.check;

import shale.frontend.glsl.builtin.ImplementationLimits;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.Stage;

/** Declarations that have only qualifiers, such as {@code layout(local_size_x = 64) in;}. */
public final class DefaultLayouts {
    private static final long WORKGROUP = Qualifier.mask(
            Qualifier.LOCAL_SIZE_X,
            Qualifier.LOCAL_SIZE_Y,
            Qualifier.LOCAL_SIZE_Z,
            Qualifier.LOCAL_SIZE_X_ID,
            Qualifier.LOCAL_SIZE_Y_ID,
            Qualifier.LOCAL_SIZE_Z_ID);

    private final Checker checker;
    private final Qualifiers uniforms = new Qualifiers();
    private final Qualifiers buffers = new Qualifiers();
    private final TransformFeedback feedback;

    DefaultLayouts(Checker checker) {
        this.checker = checker;
        feedback = new TransformFeedback(checker);
    }

    TransformFeedback feedback() {
        return feedback;
    }

    public void declare(Qualifiers qualifiers, long position) {
        if (!checker.scopes().isGlobal() || !qualifiers.hasAny(Qualifier.LAYOUT)) {
            checker.log().error(position, "this declaration declares nothing");
        } else if (qualifiers.has(Qualifier.UNIFORM) || qualifiers.has(Qualifier.BUFFER)) {
            checker.qualifiers()
                    .allowOnly(
                            qualifiers,
                            Qualifier.STORAGE | Qualifier.PACKING | Qualifier.MATRIX_ORDER,
                            "a default for blocks",
                            position);
            checker.blocks().checkPacking(qualifiers, position);
            Qualifiers defaults = qualifiers.has(Qualifier.UNIFORM) ? uniforms : buffers;
            for (long group : new long[] {Qualifier.PACKING, Qualifier.MATRIX_ORDER}) {
                defaults.removeAll(qualifiers.hasAny(group) ? group : 0);
                defaults.addAll(qualifiers.among(group));
            }
        } else if (qualifiers.has(Qualifier.IN)) {
            declareInputs(qualifiers, position);
        } else {
            boolean captured =
                    qualifiers.has(Qualifier.OUT) && checker.dialect().stage() == Stage.VERTEX;
            checker.qualifiers()
                    .allowOnly(
                            qualifiers,
                            captured
                                    ? Qualifier.mask(Qualifier.OUT, Qualifier.XFB_BUFFER, Qualifier.XFB_STRIDE)
                                    : Qualifier.STORAGE,
                            "a default for this stage",
                            position);
            feedback.declareDefault(qualifiers, position);
        }
    }

    private void declareInputs(Qualifiers qualifiers, long position) {
        Stage stage = checker.dialect().stage();
        long allowed = switch (stage) {
            case VERTEX -> 0;
            case FRAGMENT -> Qualifier.EARLY_FRAGMENT_TESTS.bit();
            case COMPUTE -> WORKGROUP;
        };
        checker.qualifiers()
                .allowOnly(
                        qualifiers,
                        allowed | Qualifier.IN.bit(),
                        "the inputs of a " + Stages.describe(stage),
                        position);
        Qualifiers layout = checker.unit().inputLayout();
        layout.addAll(qualifiers.among(Qualifier.EARLY_FRAGMENT_TESTS.bit()));
        boolean sized = Qualifier.LOCAL_SIZES.stream().anyMatch(qualifiers::has);
        boolean whole = sized && checker.dialect().isStrict();
        long invocations = 1;
        for (int axis = 0; axis < 3; axis++) {
            Qualifier size = Qualifier.LOCAL_SIZES.get(axis);
            Qualifier id = Qualifier.LOCAL_SIZE_IDS.get(axis);
            if (qualifiers.has(size) || whole) {
                checker.qualifiers().setAgreeing(layout, size, qualifiers.value(size, 1), position);
            }
            if (qualifiers.has(id)) {
                layout.set(id, qualifiers.value(id, 0));
            }
            invocations = Math.min(invocations * layout.value(size, 1), Integer.MAX_VALUE);
        }
        if (invocations < 1 || invocations > ImplementationLimits.WORKGROUP_INVOCATIONS) {
            checker.log()
                    .error(
                            position,
                            "a workgroup must have from 1 to " + ImplementationLimits.WORKGROUP_INVOCATIONS
                                    + " invocations");
        }
    }

    /** Whether the size of a workgroup has been given. */
    boolean hasWorkgroupSize() {
        return checker.unit().inputLayout().hasAny(WORKGROUP);
    }

    /** Gives a uniform or storage block the packing and matrix order that it does not state. */
    void complete(Qualifiers block) {
        boolean pushed = block.has(Qualifier.PUSH_CONSTANT);
        boolean storage = block.has(Qualifier.BUFFER);
        Qualifiers defaults = storage ? buffers : uniforms;
        block.inherit(defaults, Qualifier.MATRIX_ORDER);
        if (!pushed) {
            block.inherit(defaults, Qualifier.PACKING);
        }
        if (!block.hasAny(Qualifier.PACKING)) {
            boolean openGl = checker.dialect().isStrict() && !block.has(Qualifier.BUFFER_REFERENCE);
            Qualifier standard = storage || pushed ? Qualifier.STD430 : Qualifier.STD140;
            block.add(openGl ? Qualifier.SHARED_LAYOUT : standard);
        }
    }
}
