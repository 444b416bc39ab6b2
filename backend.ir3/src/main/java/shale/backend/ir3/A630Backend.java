package shale.backend.ir3;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.service.Backend;
import shale.isa.ir3.abi.Chip;

/** The backend for the Adreno 630. */
@Component(service = Backend.class)
public final class A630Backend extends Ir3Backend {
    public A630Backend() {
        super(Chip.A630);
    }
}
