type: specs.openrewrite.org/v1beta/recipe
name: io.heddle.MigrateToHeddle
displayName: Migrate to Heddle
description: Replaces the JDK's and Spring's thread pools with Heddle's drop-ins, and adds the dependency.
recipeList:
  - io.heddle.recipe.MovePools:
      version: "${project.version}"
