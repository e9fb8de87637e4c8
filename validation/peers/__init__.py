"""Agreement with other tools. They are only ever run, through their public interfaces."""
